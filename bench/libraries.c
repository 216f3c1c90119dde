#include "libraries.h"

#include "base/strings.h"

#include <glob.h>
#include <string.h>

#define OWN "bench/programs/harnesses"

// clang-format off
static const library libraries[] = {
    {"md4c", "md4c", "+md4c/test/fuzzers/fuzz-mdhtml.c +md4c/src/*.c", "-I+md4c/src"},
    {"libyaml", "libyaml", OWN "/yaml.c +libyaml/src/*.c",
     "-I+libyaml/include -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 "
     "-DYAML_VERSION_STRING=0"},
    {"lua", "lua5.4",
     OWN "/lua.c +lua5.4/src/l{api,auxlib,code,ctype,debug,do,dump,func,gc,lex,mem,object}.c "
     "+lua5.4/src/l{opcodes,parser,state,string,table,tm,undump,vm,zio}.c",
     "-I+lua5.4/src"},
    {"jansson", "jansson", "+jansson/test/ossfuzz/json_load_dump_fuzzer.cc +jansson/src/*.c",
     "-I+jansson/src -I+jansson/android -I" OWN " -DHAVE_STDINT_H"},
    {"expat", "expat",
     "+expat/expat/fuzz/xml_parse_fuzzer.c +expat/expat/lib/xml{parse,role,tok}.c",
     "-I+expat/expat/lib -I" OWN " -DHAVE_EXPAT_CONFIG_H -DENCODING_FOR_FUZZING=UTF-8"},
    {"pcre2", "pcre2",
     OWN "/pcre2_tables.c +pcre2/src/pcre2_{auto_possess,compile,context,dfa_match,error,extuni}.c "
     "+pcre2/src/pcre2_{find_bracket,fuzzsupport,match,match_data,newline,ord2utf,script_run}.c "
     "+pcre2/src/pcre2_{string_utils,study,tables,ucd,valid_utf,xclass}.c",
     "-I+pcre2/src -I" OWN " -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_UNICODE"},
    {"libpng", "libpng1.6 zlib",
     OWN "/png.c +libpng1.6/png{,error,get,mem,read,rio,rtran,rutil,set,trans}.c "
     "+libpng1.6/png{wio,write,wtran,wutil}.c "
     "+zlib/{adler32,crc32,deflate,inffast,inflate,inftrees,trees,zutil}.c",
     "-I+libpng1.6 -I+zlib -I/usr/include/libpng16"},
    {"cjson", "cjson", OWN "/cjson.c +cjson/cJSON.c", "-I+cjson"},
    {"cmark", "cmark",
     OWN "/cmark.c +cmark/src/{blocks,buffer,cmark,cmark_ctype,houdini_*,html,inlines}.c "
     "+cmark/src/{iterator,node,references,scanners,utf8}.c",
     "-I+cmark/src -I" OWN "/cmark"},
    {"libconfig", "libconfig", OWN "/libconfig.c +libconfig/lib/*.c", "-I+libconfig/lib"},
    {"libcsv", "libcsv", OWN "/csv.c +libcsv/libcsv.c", "-I+libcsv"},
    {"md4c-html", "md4c", OWN "/md4c.c +md4c/src/*.c", "-I+md4c/src"},
    {"mxml", "mxml", OWN "/mxml.c +mxml/mxml-*.c", "-I+mxml -I" OWN "/mxml"},
    {"tinyxml2", "tinyxml2", OWN "/tinyxml2.cc +tinyxml2/tinyxml2.cpp", "-I+tinyxml2"},
    {"yajl", "yajl", OWN "/yajl.c +yajl/src/yajl{,_alloc,_buf,_encode,_lex,_parser,_tree}.c",
     "-I+yajl/src -I" OWN},
    {"zlib", "zlib", OWN "/inflate.c +zlib/{adler32,crc32,inffast,inflate,inftrees,zutil}.c",
     "-I+zlib"},
};
// clang-format on

static void add_words(pw_arena *arena, pw_strings *words, const char *list) {
  for (char *rest = pw_arena_format(arena, "%s", list), *word; (word = strsep(&rest, " "));) {
    const char *mark = strchr(word, '+');
    if (mark && (mark == word || !strncmp(word, "-I+", 3)))
      word = pw_arena_format(arena, "%.*s" SOURCES "/%s", (int)(mark - word), word, mark + 1);
    glob_t found;
    glob(word, GLOB_NOCHECK | GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
      PW_PUSH(*words, pw_arena_format(arena, "%s", found.gl_pathv[i]));
    globfree(&found);
  }
}

const library *library_fetch(const char *name) {
  const library *found = libraries;
  while (strcmp(found->name, name) != 0)
    if (++found == libraries + PW_COUNT(libraries)) exit(1);
  pw_arena arena = {0};
  pw_strings packages = {0};
  add_words(&arena, &packages, found->packages);
  for (size_t i = 0; i < packages.count; i++)
    measurement_require(
        measure((const char *[]){"scripts/fetch-debian-source", packages.items[i], SOURCES, NULL},
                NULL, BUILD_SECONDS));
  PW_RELEASE(packages);
  pw_arena_free(&arena);
  return found;
}

measurement library_run(const library *built, const char *command, double seconds) {
  pw_arena arena = {0};
  pw_strings words = {0};
  add_words(&arena, &words, command);
  if (built) add_words(&arena, &words, built->files);
  if (built) add_words(&arena, &words, built->flags);
  PW_PUSH(words, NULL);
  measurement done = measure(words.items, NULL, seconds);
  PW_RELEASE(words);
  pw_arena_free(&arena);
  return done;
}

bool library_is_chosen(const char *name, int count, char **arguments) {
  for (int i = 2; i < count; i++)
    if (!strcmp(arguments[i], name)) return true;
  return count <= 2;
}
