cmake_minimum_required(VERSION 3.24)
project(thoughtgraph VERSION 0.1.0 LANGUAGES CXX)

option(THOUGHTGRAPH_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(THOUGHTGRAPH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(THOUGHTGRAPH_FUZZ "Build the libFuzzer targets, which need Clang" OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/prompts.cmake)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT MSVC)
  # Fused multiply-add would make native scores differ from WebAssembly's in the last digit.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
endif()
if(THOUGHTGRAPH_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(THOUGHTGRAPH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(thoughtgraph STATIC ${sources})
add_library(thoughtgraph::thoughtgraph ALIAS thoughtgraph)
thoughtgraph_embed_prompts(thoughtgraph)
target_compile_features(thoughtgraph PUBLIC cxx_std_20)
thoughtgraph_use_json(thoughtgraph)

# <thoughtgraph/thoughtgraph.h> is spelled the same from a source tree and from an installation.
file(CONFIGURE OUTPUT include/thoughtgraph/thoughtgraph.h
     CONTENT "#include \"${PROJECT_SOURCE_DIR}/src/thoughtgraph.h\"\n")
target_include_directories(thoughtgraph INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  include(cmake/install.cmake)
  if(THOUGHTGRAPH_TESTS)
    enable_testing()
    add_subdirectory(tests/cpp)
  endif()
  if(THOUGHTGRAPH_FUZZ)
    add_subdirectory(tests/fuzz)
  endif()
endif()
