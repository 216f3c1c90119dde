/* Compiles a chunk of Lua, and does not run it. */
#include "lauxlib.h"

int LLVMFuzzerTestOneInput(const char *source, size_t size) {
  lua_State *state = luaL_newstate();
  luaL_loadbufferx(state, source, size, "input", "t");
  lua_close(state);
  return 0;
}
