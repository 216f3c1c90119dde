# The Elixir and Erlang front end. It needs Erlang only when it runs.
find_package(ZLIB)
if(NOT ZLIB_FOUND)
  message(STATUS "No zlib: building without the Elixir and Erlang front end")
  return()
endif()

set(PATHWISE_HAS_BEAM ON)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/lang/beam/*.c)
target_sources(engine PRIVATE ${sources})
target_link_libraries(engine PUBLIC ZLIB::ZLIB)
target_compile_definitions(engine PUBLIC PW_HAS_BEAM PRIVATE ZLIB_CONST)

# The helper VM's sources are embedded. So is their bytecode if there is a compiler, which saves
# compiling them at each start on any OTP that can load it.
file(GLOB files CONFIGURE_DEPENDS runtime/beam/*.erl runtime/beam/*.exs)
set(folder ${PROJECT_BINARY_DIR}/runtime/beam)
file(MAKE_DIRECTORY ${folder})
find_program(ERLC erlc)
if(ERLC)
  set(sources ${files})
  list(FILTER sources INCLUDE REGEX "\\.erl$")
  list(TRANSFORM sources REPLACE "^.*/(.*)\\.erl$" "${folder}/\\1.beam" OUTPUT_VARIABLE modules)
  add_custom_command(
    OUTPUT ${modules} DEPENDS ${sources} VERBATIM COMMAND_EXPAND_LISTS
    COMMAND ${ERLC} +deterministic $<$<BOOL:${PATHWISE_WERROR}>:-Werror> -o ${folder} ${sources})
  list(APPEND files ${modules})
endif()
set(script ${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake)
add_custom_command(
  OUTPUT ${folder}/files.c DEPENDS ${files} ${script} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNAME=pw_beam_helper_files -DHEADER=lang/beam/helper/embedded.h
          "-DINPUTS=${files}" -DOUTPUT=${folder}/files.c -P ${script})
target_sources(engine PRIVATE ${folder}/files.c)
