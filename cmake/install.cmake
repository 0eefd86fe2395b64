# Installs the library for `find_package(thoughtgraph)`, which gives the target thoughtgraph::thoughtgraph.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/thoughtgraph)

install(TARGETS thoughtgraph EXPORT thoughtgraph)
install(DIRECTORY src/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/thoughtgraph
        FILES_MATCHING PATTERN "*.h" PATTERN prompts EXCLUDE)
install(EXPORT thoughtgraph NAMESPACE thoughtgraph:: FILE thoughtgraphConfig.cmake DESTINATION ${package_dir})

write_basic_package_version_file(thoughtgraphConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/thoughtgraphConfigVersion.cmake DESTINATION ${package_dir})
