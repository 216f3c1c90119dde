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
target_compile_definitions(engine PUBLIC PW_HAS_BEAM)
