/* The languages that pathwise reads, and which of them a list of files is in. */
#ifndef PW_LIBRARY_ANALYSIS_LANGUAGES_H
#define PW_LIBRARY_ANALYSIS_LANGUAGES_H

#include "explore/target/target.h"
#include "lang/beam/session/flags.h"
#include "lang/c/entry/options.h"
#include "lang/php/application.h"

/* The options that belong to one front end each. Zeroed is the default. */
typedef struct pw_language_options {
  pw_c_options c;
  pw_beam_flags beam;
} pw_language_options;

typedef struct pw_language {
  const char *name;
  const char *const *extensions; /* NULL-terminated */
  const char *const *companions; /* likewise: files that its programs read without naming them */
  bool is_beam;                  /* files of such languages may be mixed */
  /* NULL in a build without this front end. */
  pw_target *(*open)(const pw_target_request *request, const pw_language_options *options,
                     pw_error *error);
  const char *needs; /* what to install for it */
  /* A tiny program, with which `doctor` tries the toolchain. */
  const char *probe_source, *probe_call;
} pw_language;

/* A language whose pages `output` models. */
typedef struct pw_web_language {
  const char *name;
  const char *const *extensions; /* NULL-terminated */
  /* NULL in a build without this front end. */
  pw_application *(*open)(const char *path, const pw_php_flags *flags, pw_error *error);
  const char *needs;
} pw_web_language;

extern const pw_web_language pw_languages_php;

/* Whether the name ends as a source file of any language does. */
bool pw_languages_is_source(const char *path);
/* The languages of `worst` and `bugs` in turn, then NULL. */
const pw_language *pw_languages_at(size_t index);
/* Says that this build lacks a front end, and what to install. Returns false. */
bool pw_languages_refuse_unbuilt(const char *name, const char *needs, pw_error *error);
/* Whether this build has the language's front end. If not, the error says what to install. */
bool pw_languages_is_built(const pw_language *language, pw_error *error);
/* The language of the request's files, which must all be readable, or else of its call. NULL on
 * failure. A host of the library calls it, so it must not allocate through base/memory.h. */
const pw_language *pw_languages_choose(const pw_target_request *request,
                                       const pw_language_options *options, pw_error *error);

#endif
