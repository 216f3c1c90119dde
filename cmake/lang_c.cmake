# The C front end, built only where LLVM and its own clang are present.
find_program(LLVM_CONFIG NAMES llvm-config llvm-config-19 llvm-config-14)
if(NOT LLVM_CONFIG)
  message(STATUS "No llvm-config: building without the C front end")
  return()
endif()
foreach(part includedir libdir bindir)
  execute_process(COMMAND ${LLVM_CONFIG} --${part} OUTPUT_VARIABLE LLVM_${part}
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endforeach()
find_library(LLVM_LIBRARY LLVM HINTS ${LLVM_libdir})
find_program(LLVM_CLANG clang HINTS ${LLVM_bindir})
find_program(LLVM_LINK llvm-link HINTS ${LLVM_bindir})
if(NOT LLVM_LIBRARY OR NOT LLVM_CLANG OR NOT LLVM_LINK
   OR NOT EXISTS ${LLVM_includedir}/llvm-c/Core.h)
  message(STATUS "No LLVM headers or no clang: building without the C front end")
  return()
endif()

set(PATHWISE_HAS_C ON)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/lang/c/*.c)
target_sources(engine PRIVATE ${sources})
target_include_directories(engine SYSTEM PUBLIC ${LLVM_includedir})
target_link_libraries(engine PUBLIC ${LLVM_LIBRARY} ${CMAKE_DL_LIBS})
# The C++ runtime, which LLVM needs in any case, has the demangler.
if(APPLE)
  target_link_libraries(engine PUBLIC -lc++)
else()
  target_link_libraries(engine PUBLIC -lstdc++)
endif()
target_compile_definitions(engine PUBLIC PW_HAS_C PW_CLANG="${LLVM_CLANG}")

# What runs on the program's side is built by the same clang and embedded in the binary.
set(runtime ${PROJECT_BINARY_DIR}/runtime)
file(MAKE_DIRECTORY ${runtime})
set(runtime_flags -std=gnu11 -Wall -Wextra $<$<BOOL:${PATHWISE_WERROR}>:-Werror>)

function(embed name file)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${runtime}/${name}.c DEPENDS ${file} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file} -DOUTPUT=${runtime}/${name}.c -P ${script})
  target_sources(engine PRIVATE ${runtime}/${name}.c)
endfunction()

# The libc's tables of characters are the system's.
set(unicode_tables ${runtime}/unicode_tables.inc)
add_custom_command(
  OUTPUT ${unicode_tables} DEPENDS runtime/c/tools/unicode_tables.c VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${LLVM_CLANG} ${runtime_flags} -O2 ${PROJECT_SOURCE_DIR}/runtime/c/tools/unicode_tables.c
          -o ${runtime}/unicode_tables
  COMMAND ${runtime}/unicode_tables ${unicode_tables})
add_custom_target(runtime_tables DEPENDS ${unicode_tables}) # for the linter

# The libc is left unoptimised like the user's code, so that their costs are in the same unit.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS runtime/c/libc/*.c runtime/c/cxx/*.c)
file(GLOB_RECURSE headers runtime/c/libc/*.h runtime/c/cxx/*.h)
set(units)
foreach(source ${sources})
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/runtime/c ${source})
  string(MAKE_C_IDENTIFIER ${name} name)
  add_custom_command(
    OUTPUT ${runtime}/${name}.bc DEPENDS ${source} ${headers} src/lang/c/abi/limits.h
    ${unicode_tables} VERBATIM COMMAND_EXPAND_LISTS
    COMMAND ${LLVM_CLANG} ${runtime_flags} -ffreestanding -fno-stack-protector -O0 -Xclang
            -disable-O0-optnone -I${runtime} -c -emit-llvm ${source} -o ${runtime}/${name}.bc)
  list(APPEND units ${runtime}/${name}.bc)
endforeach()
add_custom_command(OUTPUT ${runtime}/libc.bc DEPENDS ${units} VERBATIM
                   COMMAND ${LLVM_LINK} ${units} -o ${runtime}/libc.bc)
embed(pw_c_libc ${runtime}/libc.bc)
embed(pw_c_klee_header ${PROJECT_SOURCE_DIR}/runtime/c/include/klee/klee.h)
embed(pw_c_streams_header ${PROJECT_SOURCE_DIR}/runtime/c/libc/streams.h)
embed(pw_c_harness_source ${PROJECT_SOURCE_DIR}/runtime/c/libc/harness.c)
embed(pw_c_builders_source ${PROJECT_SOURCE_DIR}/runtime/c/libc/build.c)
embed(pw_c_replay_source ${PROJECT_SOURCE_DIR}/runtime/c/replay/replay.c)

file(GLOB driver_headers CONFIGURE_DEPENDS runtime/c/native/*.h runtime/c/fuzz/*.h src/lang/c/abi/*.h)
function(embed_driver name)
  add_custom_command(
    OUTPUT ${runtime}/${name}.o DEPENDS ${ARGN} ${headers} ${driver_headers} VERBATIM COMMAND_EXPAND_LISTS
    COMMAND ${LLVM_CLANG} ${runtime_flags} -O2 -fPIE -r -nostdlib ${ARGN} -o ${runtime}/${name}.o)
  embed(${name} ${runtime}/${name}.o)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS runtime/c/native/*.c)
embed_driver(pw_c_driver ${sources})
# The driver for fuzzing has a start, a heap and checks of its own, and shares the rest.
list(FILTER sources EXCLUDE REGEX "/(adversary|driver|families|heap|leaks|sanitizer|system)[a-z_]*\\.c$")
file(GLOB own CONFIGURE_DEPENDS runtime/c/fuzz/*.c)
embed_driver(pw_c_fuzz_driver ${sources} ${own})
