include(FetchContent)

option(THOUGHTGRAPH_FETCH "Download the libraries that find_package does not find" ON)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let clones and worktrees share results.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
                                  ${CCACHE_PROGRAM})
endif()

function(thoughtgraph_fetch name repository tag)
  if(NOT THOUGHTGRAPH_FETCH)
    message(FATAL_ERROR "Missing library ${name}. Install it, or set THOUGHTGRAPH_FETCH=ON.")
  endif()
  message(STATUS "Downloading ${name} ${tag}. If that fails, install it with your package manager.")
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON)
  FetchContent_MakeAvailable(${name})
endfunction()

# No public header includes nlohmann/json, so the installed target does not depend on it.
function(thoughtgraph_use_json target)
  if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json 3.11 QUIET GLOBAL)
  endif()
  if(NOT TARGET nlohmann_json::nlohmann_json)
    set(JSON_SystemInclude ON)
    thoughtgraph_fetch(nlohmann_json https://github.com/nlohmann/json.git v3.12.0)
  endif()
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endfunction()

function(thoughtgraph_use_gtest target)
  if(NOT TARGET GTest::gtest_main)
    find_package(GTest CONFIG QUIET GLOBAL)
  endif()
  if(NOT TARGET GTest::gtest_main)
    set(BUILD_GMOCK OFF)
    set(INSTALL_GTEST OFF)
    thoughtgraph_fetch(googletest https://github.com/google/googletest.git v1.17.0)
  endif()
  target_link_libraries(${target} PRIVATE GTest::gtest_main)
endfunction()
