# Installs the library, then builds and runs the examples as a project of their own.
set(CMAKE_EXECUTE_PROCESS_COMMAND_ECHO STDOUT)
set(scratch ${BUILD}/install-test)
file(REMOVE_RECURSE ${scratch})
if(NOT CONFIG)
  set(CONFIG Debug)
else()
  set(install_options --config ${CONFIG})
endif()

execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/prefix ${install_options}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} -S ${SOURCE}/examples/native -B ${scratch}/build -G ${GENERATOR}
                        -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_PREFIX_PATH=${scratch}/prefix
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${scratch}/build --config ${CONFIG} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_CTEST_COMMAND} --test-dir ${scratch}/build -C ${CONFIG} --output-on-failure
                        --no-tests=error
                COMMAND_ERROR_IS_FATAL ANY)
