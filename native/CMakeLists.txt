cmake_minimum_required(VERSION 3.18)
project(opcount_kernel LANGUAGES C)

option(OPCOUNT_WERROR "Treat compiler warnings as errors" OFF)
option(OPCOUNT_SANITIZE "Build with AddressSanitizer, UBSan and the contract checks" OFF)
option(OPCOUNT_ASSEMBLY "Generate the ADX back end, on x86-64" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")

# The limited API links against no Python library, so the headers are all that is needed.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/*.c")
list(FILTER sources EXCLUDE REGEX "/CMakeFiles/")
Python_add_library(_kernel MODULE ${sources})
set_target_properties(_kernel PROPERTIES
  SUFFIX ".abi3.so" C_STANDARD 11 C_STANDARD_REQUIRED ON C_VISIBILITY_PRESET hidden)
target_include_directories(_kernel PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(_kernel PRIVATE Py_LIMITED_API=0x030B0000)
target_compile_options(_kernel PRIVATE -Wall -Wextra)
target_link_libraries(_kernel PRIVATE m)

if(OPCOUNT_ASSEMBLY AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT APPLE AND NOT WIN32)
  enable_language(ASM)
  file(GLOB generator CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/field/adx_generator/*.py")
  add_custom_command(
    OUTPUT adx.S
    COMMAND Python::Interpreter -B -m adx_generator "${PROJECT_BINARY_DIR}/adx.S"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/field"
    DEPENDS ${generator}
    COMMENT "Generating the ADX back end")
  target_sources(_kernel PRIVATE "${PROJECT_BINARY_DIR}/adx.S" residue/blocked_adx.S)
  target_compile_definitions(_kernel PRIVATE OPCOUNT_ADX)
endif()

if(OPCOUNT_WERROR)
  target_compile_options(_kernel PRIVATE -Werror)
endif()

if(OPCOUNT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_kernel PRIVATE ${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  target_link_options(_kernel PRIVATE ${sanitizers})
  target_compile_definitions(_kernel PRIVATE OPCOUNT_CONTRACTS)
else()
  # Some distributions turn these on, which would tax every temporary of the arithmetic.
  target_compile_options(_kernel PRIVATE -fno-stack-protector -U_FORTIFY_SOURCE)
endif()

install(TARGETS _kernel LIBRARY DESTINATION opcount)
foreach(folder csdl_grammar pdb schemes)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/../${folder}" DESTINATION opcount/data)
endforeach()
