/* Which files belong to an application: its folder, its libraries, and what is excluded. */
#ifndef PW_LANG_PHP_PROJECT_LISTING_H
#define PW_LANG_PHP_PROJECT_LISTING_H

#include "lang/php/project/open.h"

/* Paths are absolute and hold no link. They live in the arena. */
typedef struct pw_php_listing {
  pw_arena arena;
  const char *root;
  const char *only; /* if the application is one file, that file; else NULL */
  pw_strings libraries;
  const pw_strings *excludes;
  pw_strings own, borrowed; /* the PHP files of the application and of its libraries, sorted */
  pw_strings others;        /* the application's files that are not PHP, sorted */
  pw_strings links;         /* those that may hide pages */
} pw_php_listing;

typedef enum pw_php_owner {
  PW_PHP_OWNER_NONE,
  PW_PHP_OWNER_APPLICATION,
  PW_PHP_OWNER_LIBRARY
} pw_php_owner;

/* Fills in a zeroed listing, which the caller frees either way. Links are not walked. */
bool pw_php_listing_make(pw_php_listing *listing, const char *path, const pw_php_flags *flags,
                         pw_ledger *ledger, pw_error *error);
void pw_php_listing_free(pw_php_listing *listing);

/* The innermost folder around a path decides. An excluded path has no owner. */
pw_php_owner pw_php_listing_owner(const pw_php_listing *listing, const char *path);
/* The tail of the path below the root, or the whole path if it is elsewhere. */
const char *pw_php_listing_name(const pw_php_listing *listing, const char *path);
bool pw_php_has_php_extension(const char *name);
/* Whether a glob fits a relative name, or a folder above it. A star also crosses slashes. */
bool pw_php_listing_fits(const char *glob, const char *name);

#endif
