#include "lang/php/syntax/parse.h"

#include "lang/php/syntax/names.h"
#include "lang/php/syntax/statement.h"

static bool run(pw_php_parser *self) {
  if (setjmp(self->failure)) return false;
  pw_php_parser_scope top = {.function = "", .method = ""};
  pw_php_parser_open_scope(self, &top);
  self->tree->root = pw_php_parse_file(self);
  self->tree->scope = pw_php_parser_close_scope(self);
  return true;
}

/* `line` is set to where the reading stopped. */
static bool parse_as(const pw_php_source *source, pw_php_version version, pw_php_tree *tree,
                     uint32_t *line, pw_error *error) {
  pw_php_parser self = {
      .source = source, .tree = tree, .error = error, .version = version, .space = ""};
  pw_php_tokenize(source, version, tree, &self.tokens);
  bool parsed = run(&self);
  *line = pw_php_parser_peek(&self, 0)->line;
  /* The pieces of a string that is never closed have not been decoded. */
  for (size_t i = 0; !parsed && i < tree->literals.count; i++)
    if (!tree->literals.items[i].text.bytes) tree->literals.items[i].text.bytes = "";
  if (!parsed) tree->declarations.count = 0;
  PW_RELEASE(self.tokens.list);
  PW_RELEASE(self.pending);
  PW_RELEASE(self.imports);
  PW_RELEASE(self.variables);
  pw_names_free(&self.aliases);
  pw_map_free(&self.slots);
  return parsed;
}

/* A file is read as the latest version that accepts it. If none does, the error is that of the
 * reading that got furthest. */
bool pw_php_parse(const pw_php_source *source, pw_php_tree *tree, pw_error *error) {
  if (source->size > PW_PHP_MAX_SOURCE)
    return pw_error_set(error, "%s: larger than the limit of %d MiB", source->name,
                        PW_PHP_MAX_SOURCE >> 20);
  /* Each but the first is the last version before one that took some syntax away. */
  static const pw_php_version versions[] = {84, 83, 80, 74, 73, 54, 53, 52};
  uint32_t furthest, line;
  bool parsed = parse_as(source, versions[0], tree, &furthest, error);
  for (size_t i = 1; !parsed && i < PW_COUNT(versions); i++) {
    pw_php_tree older = {0};
    pw_error fault;
    parsed = parse_as(source, versions[i], &older, &line, &fault);
    pw_php_tree_free(parsed ? tree : &older);
    if (parsed) *tree = older;
    if (parsed || line <= furthest) continue;
    furthest = line;
    if (error) *error = fault;
  }
  return parsed;
}

void pw_php_tree_free(pw_php_tree *tree) {
  pw_arena_free(&tree->arena);
  PW_RELEASE(tree->literals);
  PW_RELEASE(tree->attributes);
  PW_RELEASE(tree->declarations);
}
