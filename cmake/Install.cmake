# What `cmake --install` and `cpack` deliver. The binary finds its data by a relative path, so the tree may be moved.
set(data ${CMAKE_INSTALL_DATADIR}/ecbench)
install(TARGETS ecbench)
install(DIRECTORY include/ecbench TYPE INCLUDE)
install(DIRECTORY examples experiments schema DESTINATION ${data})
install(DIRECTORY plots/ecbench plots/ecbench_plots DESTINATION ${data}/plots PATTERN __pycache__ EXCLUDE)
install(FILES plots/pyproject.toml DESTINATION ${data}/plots)
install(FILES README.md CHANGELOG.md LICENSE CITATION.cff TYPE DOC)
install(DIRECTORY docs TYPE DOC)

function(install_printed command name destination)
    set(file ${PROJECT_BINARY_DIR}/printed/${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
    install(CODE "execute_process(COMMAND [[$<TARGET_FILE:ecbench>]] ${command} OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${destination})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
    install_printed(manual ecbench.1 ${CMAKE_INSTALL_MANDIR}/man1)
    install_printed(completion ecbench ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

# The package holds the catalogue's modules for every processor. A plain installation has the compiler that built it.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/package-modules.cmake CONTENT [[
execute_process(COMMAND "$<TARGET_FILE:ecbench>" precompile --any-processor
    -o "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/lib/ecbench/modules" COMMAND_ERROR_IS_FATAL ANY)
]])
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/package-modules.cmake)
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ecbench contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "research harness for parallel public-key arithmetic")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Checks and times scalar multiplication and modular exponentiation on threads,
SIMD lanes and GPUs, beside other libraries, and draws the figures.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3 (>= 3.10), python3-matplotlib")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ (>= 4:12) | clang (>= 1:14), ocl-icd-libopencl1, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, parallel, slurm-client")
include(CPack)
