# The module is built for size, but for the few files in which a run spends its time. docs/performance.md has figures.
set(optimization -Oz -flto)
set(hot core/numbers core/value core/json_writer core/text core/tokens core/unicode reading/clean/clean_text
        reading/clean/scan run/shared_values)
list(TRANSFORM hot REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
set_source_files_properties(${hot} TARGET_DIRECTORY thoughtgraph PROPERTIES COMPILE_OPTIONS -O2)

# The core is compiled with these too. The last definition picks libc++'s smaller std::function.
target_compile_options(thoughtgraph PUBLIC ${optimization} -fwasm-exceptions -fno-rtti -DNDEBUG
                                           -D_LIBCPP_ABI_OPTIMIZED_FUNCTION -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
set_source_files_properties(bindings.cpp PROPERTIES COMPILE_OPTIONS "-frtti;-UEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES")

file(GLOB sources CONFIGURE_DEPENDS *.cpp bridge/*.cpp)
add_executable(thoughtgraph_wasm ${sources})
set_target_properties(thoughtgraph_wasm PROPERTIES OUTPUT_NAME thoughtgraph)
target_include_directories(thoughtgraph_wasm PRIVATE ${PROJECT_SOURCE_DIR}/src .)
target_link_libraries(thoughtgraph_wasm PRIVATE thoughtgraph embind)
thoughtgraph_use_json(thoughtgraph_wasm)

target_link_options(
  thoughtgraph_wasm PRIVATE
  ${optimization}
  -fwasm-exceptions
  --no-entry
  -sMODULARIZE
  -sEXPORT_ES6
  # Naming node would leave imports that break bundlers. The module runs there all the same, given its bytes.
  -sENVIRONMENT=web,worker
  -sFILESYSTEM=0
  # No eval, for pages with a strict Content-Security-Policy.
  -sDYNAMIC_EXECUTION=0
  -sEMBIND_AOT
  -sEXPORTED_RUNTIME_METHODS=HEAPU8
  -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=2GB
  -sSTACK_SIZE=1MB
  # The pinned Binaryen works, but is not the version that Emscripten expects.
  -Wno-version-check)
