include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(thoughtgraph_tests ${sources})
target_include_directories(thoughtgraph_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(thoughtgraph_tests PRIVATE THOUGHTGRAPH_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(thoughtgraph_tests PRIVATE thoughtgraph)
thoughtgraph_use_json(thoughtgraph_tests)
thoughtgraph_use_gtest(thoughtgraph_tests)
gtest_discover_tests(thoughtgraph_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/native examples)

# A sanitized library cannot be linked into an ordinary program.
if(NOT THOUGHTGRAPH_SANITIZE)
  add_test(NAME examples_build_against_an_installation
           COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG>
                   -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)
endif()
