#include "lang/c/project/system_names.h"

#include "base/memory.h"

#include <dlfcn.h>
#include <fnmatch.h>

/* Only a library that this process already has is asked. */
static bool exports(const char *library, const char *symbol) {
  void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  bool found = handle && dlsym(handle, symbol);
  if (handle) dlclose(handle);
  return found;
}

const char *pw_c_system_library_of(const char *symbol) {
  static const char *const c[] = {"libc.so.6", "libm.so.6", "libSystem.B.dylib"};
  /* The mangled names in std, of its types' tables, of new and delete, and the runtime's own. */
  static const char *const cxx[] = {"_ZS[a-z]*",
                                    "_ZNS[a-z]*",
                                    "_ZNKS[a-z]*",
                                    "_Z[nd][wal]*",
                                    "_ZT[A-Z]S[a-z]*",
                                    "_ZT[A-Z]NS[a-z]*",
                                    "_ZT[A-Z]*__cxxabiv1*",
                                    "_ZTI[a-z]",
                                    "_ZTIP[a-z]",
                                    "_ZTIPK[a-z]",
                                    "__cxa_*",
                                    "__gxx_*",
                                    "__dynamic_cast",
                                    "__dso_handle"};
  for (size_t i = 0; i < PW_COUNT(c); i++)
    if (exports(c[i], symbol)) return "C";
  for (size_t i = 0; i < PW_COUNT(cxx); i++)
    if (fnmatch(cxx[i], symbol, 0) == 0) return "C++";
  return NULL;
}
