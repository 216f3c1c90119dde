/* Which names belong to the system's own libraries, and so are not to be looked for in a project.
 */
#ifndef PW_LANG_C_PROJECT_SYSTEM_NAMES_H
#define PW_LANG_C_PROJECT_SYSTEM_NAMES_H

/* "C" or "C++" for a symbol of that standard library; else NULL. */
const char *pw_c_system_library_of(const char *symbol);

#endif
