#include "lang/c/entry/values.h"

#include <string.h>

enum { MOST_SPREAD = 4096 };

/* A list or a tree, while its members are written. */
typedef struct pw_c_nodes {
  const char *type;
  const char *node; /* the lvalue of the one that is being filled */
  const char *room; /* the most that there may be, as written; NULL if it is another's count */
  pw_text kinds, offsets;
  size_t forward; /* how many of its links lead on */
} pw_c_nodes;

/* An input that is passed as pointers to its rows. */
typedef struct pw_c_rows {
  const char *name, *count;
} pw_c_rows;

/* Objects are on the heap, like inputs, so that the function may free or resize them. */
void pw_c_values_write_preamble(const pw_c_values *values, pw_text *text) {
  pw_text_add(text, "#define PATHWISE_NEW(room, type, ...) \\\n");
  pw_text_add(
      text,
      values->is_cxx
          ? "  ::new ((void *)(room)) pathwise__type<type> __VA_ARGS__\n"
          : "  (type *)__builtin_memmove((void *)(room), &(type)__VA_ARGS__, sizeof(type))\n");
  if (values->uses_builders)
    pw_text_add(text, "void *__pw_build_copy(const void *, long, long);\n"
                      "void *__pw_build_rows(const void *, long, long, long, long);\n"
                      "long __pw_build_count(long);\n"
                      "void **__pw_build_nodes(long, long);\n"
                      "void *__pw_build_links(void **, long, const char *, const long *,\n"
                      "                       const unsigned char *, void *);\n");
}

void pw_c_values_start_pointer(pw_c_values *values) {
  if (values->is_cxx) pw_text_add(&values->body, "(pathwise__pointer)");
}

static const char *skip_spaces(const char *at) { return at + strspn(at, " \t\r\n"); }

/* The first of these characters that no bracket or quote encloses, or else the end. */
static const char *find_outside(const char *at, const char *stops) {
  for (int depth = 0; *at && (depth || !strchr(stops, *at)); at++) {
    depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    if (*at != '"' && *at != '\'') continue;
    for (char quote = *at; at[1] && *++at != quote;) at += *at == '\\' && at[1];
  }
  return at;
}

static const char *plain_type(pw_c_values *self, const pw_argument *input) {
  static const char *const integers[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
  if (pw_sort_is_float(input->type->sort)) return input->type->name;
  return pw_arena_format(&self->arena, "%s %s", input->type->is_signed ? "signed" : "unsigned",
                         integers[pw_scalar_size(input->type->sort)]);
}

static const char *trimmed(pw_c_values *self, const char *start, const char *end) {
  start = skip_spaces(start);
  while (end > start && strchr(" \t\r\n", end[-1])) end--;
  return pw_arena_copy(&self->arena, start, (size_t)(PW_MAX(end, start) - start));
}

/* Reads a text as the one argument of a call, which the caller frees. NULL on an error. */
static const pw_argument *parse(pw_c_values *self, const char *text, pw_call *call) {
  static const pw_argument nothing = {.text = ""};
  if (!pw_call_parse(pw_arena_format(&self->arena, "f(%s)", text), call, self->error)) return NULL;
  return call->arguments.count ? call->arguments.items : &nothing;
}

/* ---- Inputs ---- */

static bool is_string(const pw_argument *input) { return input->type->kind == PW_SCALAR_STRING; }

static void add_parameter(pw_c_values *self, const pw_argument *input) {
  pw_text_format(self->call, ", %s", input->text);
  pw_text_format(&self->parameters, ", %s pathwise_%s",
                 input->rank ? "void *" : plain_type(self, input), input->name);
}

static const char *elements_of(pw_c_values *self, const pw_argument *input) {
  return pw_arena_format(&self->arena, "((%s *)pathwise_%s)", plain_type(self, input), input->name);
}

/* The bytes that one step of the first index passes. */
static const char *row_size(pw_c_values *self, const pw_argument *input) {
  const char *size = pw_arena_format(&self->arena, "%zuL", pw_scalar_size(input->type->sort));
  for (unsigned i = 1; i < input->rank; i++)
    size = pw_arena_format(&self->arena, "%s * (%s)", size, input->dimensions[i]->text);
  return size;
}

/* `...TYPE NAME[COUNT]` stands for the elements, one after another. */
static bool write_elements(pw_c_values *self, const pw_argument *input) {
  int64_t count = 0, other = 0;
  const pw_expression *length = input->dimensions[self->nodes != NULL];
  if (input->rank != 1U + (self->nodes != NULL) ||
      !pw_expression_evaluate(length, 1, &count, self->error) ||
      !pw_expression_evaluate(length, 1 << 20, &other, self->error) || count != other ||
      count < 1 || count > MOST_SPREAD)
    return pw_error_set(self->error, "'...%s' needs one length%s, from 1 to %d and without n",
                        input->text, self->nodes ? " after that of the nodes" : "", MOST_SPREAD);
  const char *row =
      self->nodes ? pw_arena_format(&self->arena, "pathwise__node * %d + ", (int)count) : "";
  for (int i = 0; i < count; i++)
    pw_text_format(&self->body, "%s%s[%s%d]", i ? ", " : "", elements_of(self, input), row, i);
  return true;
}

/* Each node takes one element or row of an input. */
static bool check_room(pw_c_values *self, const pw_argument *input) {
  pw_c_nodes *nodes = self->nodes;
  if (!nodes->room)
    nodes->room =
        trimmed(self, input->dimensions[0]->text, strchr(input->dimensions[0]->text, '\0'));
  if (input->type->kind == PW_SCALAR_FILE)
    return pw_error_set(self->error, "'%s': a node cannot have a file", input->text);
  if (is_string(input) && input->rank == 1)
    return pw_error_set(self->error, "'%s': each node needs a string, as in string %s[%s][8]",
                        input->text, input->name, nodes->room);
  return !strcmp(input->dimensions[0]->text, nodes->room) ||
         pw_error_set(self->error, "'%s': its first length must be that of the nodes, %s",
                      input->text, nodes->room);
}

static void write_share(pw_c_values *self, const pw_argument *input) {
  const char *size = row_size(self, input);
  if (input->rank > 1) pw_c_values_start_pointer(self);
  if (input->rank == 1)
    pw_text_format(&self->body, "%s[pathwise__node]", elements_of(self, input));
  else
    pw_text_format(&self->body,
                   "__pw_build_copy((char *)pathwise_%s + pathwise__node * %s, %s, %d)",
                   input->name, size, size, is_string(input));
}

static void write_rows(pw_c_values *self, const pw_argument *input) {
  const char *count = input->dimensions[0]->text;
  self->uses_builders = true;
  PW_PUSH(self->rows, (pw_c_rows){pw_arena_format(&self->arena, "%s", input->name),
                                  pw_arena_format(&self->arena, "%s", count)});
  pw_c_values_start_pointer(self);
  pw_text_format(&self->body, "__pw_build_rows(pathwise_%s, %s, %s, %d, pathwise__nulls%zu)",
                 input->name, count, row_size(self, input), is_string(input), self->rows.count);
}

bool pw_c_values_write_input(pw_c_values *values, const pw_argument *input, bool as_rows) {
  add_parameter(values, input);
  if (values->nodes && input->rank) {
    if (!check_room(values, input)) return false;
    write_share(values, input);
  } else if (input->rank == 2 && (as_rows || is_string(input))) {
    write_rows(values, input);
  } else {
    if (input->rank) pw_c_values_start_pointer(values);
    pw_text_format(&values->body, "pathwise_%s", input->name);
  }
  return true;
}

/* Rows end in a null pointer unless the call passes their count, so that one too many is out of
 * bounds. A program's arguments have both. */
void pw_c_values_finish(pw_c_values *values) {
  for (size_t i = 0; i < values->rows.count; i++) {
    const pw_c_rows *rows = &values->rows.items[i];
    bool is_counted =
        pw_names_find(&values->numbers, rows->count, strlen(rows->count)) != PW_NO_NAME;
    pw_text_format(&values->declarations, "  const int pathwise__nulls%zu = %d;\n", i + 1,
                   !is_counted || pw_text_ends_with(rows->name, "argv"));
  }
  if (values->lists) pw_text_add(&values->declarations, "  long pathwise__node;\n");
}

/* ---- References ---- */

static const char *address_of(pw_c_values *self, const char *place) {
  return place ? pw_arena_format(&self->arena, "(void *)&%s", place) : "(void *)0";
}

/* A link is null until all the nodes are filled. `@child` fills an array of them too. */
static bool write_link(pw_c_values *self, const char *text, char kind) {
  pw_c_nodes *nodes = self->nodes;
  const char *place = self->spot.place;
  if (!nodes || !place)
    return pw_error_set(self->error, "%s is for a member of a node, as in .link = %s", text, text);
  const char *bracket = strchr(text, '[');
  char *end = NULL;
  unsigned long count = bracket ? strtoul(bracket + 1, &end, 10) : 1;
  if (bracket && (strcmp(end, "]") != 0 || count < 1 || count > MOST_SPREAD))
    return pw_error_set(self->error, "'%s' needs a number from 1 to %d", text, MOST_SPREAD);
  for (unsigned long i = 0; i < count; i++) {
    pw_text_append(&nodes->kinds, &kind, 1);
    pw_text_format(&nodes->offsets, "__builtin_offsetof(%s, %s) + %lu, ", nodes->type,
                   place + strlen(nodes->node) + 1, i * sizeof(void *));
    nodes->forward += kind == 'n' || kind == 'c';
  }
  pw_text_add(&self->body, bracket ? "{0}" : "0");
  return true;
}

static bool write_reference(pw_c_values *self, const char *text) {
  static const char *const links[] = {"n@next", "c@child", "b@previous", "p@parent", "h@holder"};
  for (size_t i = 0; i < PW_COUNT(links); i++)
    if (strcspn(text, "[") == strlen(links[i] + 1) &&
        !strncmp(text, links[i] + 1, strlen(links[i] + 1)))
      return write_link(self, text, *links[i]);
  unsigned list = self->lists;
  if (strcmp(text, "@count") != 0) pw_c_values_start_pointer(self);
  if (!strcmp(text, "@self"))
    pw_text_add(&self->body, address_of(self, self->spot.enclosing));
  else if (!strcmp(text, "@owner"))
    pw_text_format(&self->body, "(void *)%s", self->spot.owner ? self->spot.owner : "0");
  else if (list && !strcmp(text, "@count"))
    pw_text_format(&self->body, "pathwise__count%u", list);
  else if (list && !strcmp(text, "@last"))
    pw_text_format(&self->body, "pathwise__nodes%u[pathwise__count%u - !!pathwise__count%u]", list,
                   list, list);
  else if (list && !self->nodes && !strcmp(text, "@end"))
    pw_text_format(&self->body, "pathwise__end%u", list);
  else
    return pw_error_set(self->error,
                        "'%s' means nothing here: a node has @next, @child, @previous, @parent and "
                        "@holder; after nodes come @count, @last and @end",
                        text);
  return true;
}

/* ---- Literals ---- */

static bool write_list(pw_c_values *self, const char *at) {
  const pw_c_spot outer = self->spot;
  bool ok = true;
  for (; ok && *at && *at != '}'; at = find_outside(at + 1, ",}")) {
    const char *start = skip_spaces(at + 1), *end = find_outside(start, ",}");
    pw_text_add(&self->body, *at == '{' ? "{" : ", ");
    const char *equals = find_outside(start, "=,}");
    /* The one value of a pointer's literal is the pointer itself. */
    bool is_whole = *at == '{' && *start != '{' && !self->nodes;
    self->spot = (pw_c_spot){is_whole ? outer.place : NULL, outer.place, outer.owner};
    if ((*start == '.' || *start == '[') && *equals == '=') {
      const char *designator = trimmed(self, start, equals);
      pw_text_format(&self->body, "%s = ", designator);
      self->spot.place =
          outer.place ? pw_arena_format(&self->arena, "%s%s", outer.place, designator) : NULL;
      start = equals + 1;
    }
    ok = pw_c_values_write(self, trimmed(self, start, end));
  }
  self->spot = outer;
  pw_text_add(&self->body, "}");
  return ok;
}

/* Outside a node, it has its room before anything is filled, so that others can point into it. */
static bool write_object(pw_c_values *self, const char *type, const char *list) {
  const pw_c_spot outer = self->spot;
  const char *room = pw_arena_format(&self->arena, "__builtin_malloc(sizeof(%s))", type);
  self->spot.place = NULL;
  if (!self->nodes) {
    const char *name = pw_arena_format(&self->arena, "pathwise__object%u", ++self->objects);
    pw_text_format(&self->declarations, "  void *%s = %s;\n", name, room);
    self->spot.place = pw_arena_format(&self->arena, "(*(%s *)%s)", type, name);
    self->spot.owner = room = name;
  }
  pw_text_format(&self->body, "PATHWISE_NEW(%s, %s, ", room, type);
  bool ok = write_list(self, list);
  pw_text_add(&self->body, ")");
  self->spot = outer;
  return ok;
}

static bool write_literal(pw_c_values *self, const char *text, const char *list) {
  const char *type = skip_spaces(text + 1),
             *close = *type == '(' ? find_outside(type + 1, ")") : type;
  if (*text == '&' && close > type && close[-1] != ']') {
    if (!write_object(self, trimmed(self, type + 1, close), list)) return false;
  } else {
    pw_text_append(&self->body, text, (size_t)(list - text));
    if (list != text) self->spot.place = NULL;
    if (!write_list(self, list)) return false;
  }
  const char *rest = find_outside(list + 1, "}");
  pw_text_add(&self->body, rest + (*rest != '\0'));
  return true;
}

/* ---- Lists and trees ---- */

/* count: an expression in n | an input in 0..MOST | '@count'. Gives its C, or NULL. */
static const char *read_count(pw_c_values *self, const char *text, pw_c_nodes *nodes) {
  if (self->lists && !strcmp(text, "@count"))
    return pw_arena_format(&self->arena, "pathwise__count%u", self->lists);
  pw_call call;
  const pw_argument *count = parse(self, text, &call);
  const char *code = NULL;
  if (count && count->value) {
    code = nodes->room = text;
  } else if (count && count->type && !count->rank && count->high) {
    add_parameter(self, count);
    nodes->room = pw_arena_format(&self->arena, "%s", count->high->text);
    code = pw_arena_format(&self->arena, "pathwise_%s", count->name);
  } else if (count) {
    pw_error_set(self->error,
                 "'%s' is no count of nodes: write n, or an input such as "
                 "'int count in 0..n'",
                 text);
  }
  pw_call_free(&call);
  return code;
}

/* shape: an input of a byte for each node and each link that leads on but the last. Gives its C,
 * or NULL. */
static const char *read_shape(pw_c_values *self, const char *text) {
  size_t bytes = PW_MAX(self->nodes->forward, 1) - 1;
  if (!bytes && !*text) return "0";
  pw_call call;
  const pw_argument *shape = parse(self, text, &call);
  const char *code = NULL, *row = pw_arena_format(&self->arena, "%zu", bytes);
  bool fits = shape && shape->type && shape->rank && pw_scalar_size(shape->type->sort) == 1 &&
              (shape->rank == 1 ? bytes == 1
                                : shape->rank == 2 && !strcmp(shape->dimensions[1]->text, row));
  if (fits && check_room(self, shape)) {
    add_parameter(self, shape);
    code = pw_arena_format(&self->arena, "(unsigned char *)pathwise_%s", shape->name);
  } else if (shape && !fits && bytes) {
    pw_error_set(self->error,
                 "nodes of %s branch, and need a shape after their count: uint8_t shape[%s][%zu]",
                 self->nodes->type, self->nodes->room ? self->nodes->room : "n", bytes);
  } else if (shape && !fits) {
    pw_error_set(self->error, "nodes of %s do not branch, and take no shape", self->nodes->type);
  }
  pw_call_free(&call);
  return code;
}

/* Writes the statements that make, fill and link the nodes. */
static bool build_nodes(pw_c_values *self, const char *count, const char *shape, const char *list) {
  pw_c_nodes *nodes = self->nodes;
  unsigned k = ++self->lists;
  const pw_c_spot outer = self->spot;
  const pw_text body = self->body;
  self->body = (pw_text){0};
  self->spot.place = nodes->node =
      pw_arena_format(&self->arena, "(*(%s *)pathwise__nodes%u[pathwise__node])", nodes->type, k);
  shape = write_list(self, list) ? read_shape(self, shape) : NULL;
  pw_text_format(&self->declarations,
                 "  long pathwise__count%u;\n  void **pathwise__nodes%u, *pathwise__end%u;\n", k, k,
                 k);
  pw_text_format(
      &self->statements,
      "  pathwise__count%u = __pw_build_count(%s);\n"
      "  pathwise__nodes%u = __pw_build_nodes(pathwise__count%u, sizeof(%s));\n"
      "  for (pathwise__node = 0; pathwise__node < pathwise__count%u; pathwise__node++)\n"
      "    PATHWISE_NEW(pathwise__nodes%u[pathwise__node], %s, %s);\n",
      k, count, k, k, nodes->type, k, k, nodes->type, self->body.bytes);
  pw_text_format(
      &self->statements,
      "  pathwise__end%u = __pw_build_links(pathwise__nodes%u, pathwise__count%u, \"%s\",\n"
      "    (const long[]){%s0}, %s, %s);\n",
      k, k, k, pw_text_string(&nodes->kinds), pw_text_string(&nodes->offsets), shape ? shape : "0",
      address_of(self, outer.place));
  pw_text_free(&self->body);
  self->body = body;
  self->spot = outer;
  pw_text_format(&self->body, "(%s *)pathwise__nodes%u[0]", nodes->type, k);
  return shape != NULL;
}

/* `open` is at the parenthesis. */
static bool write_nodes(pw_c_values *self, const char *open, const char *list) {
  const char *comma = find_outside(open + 1, ",)");
  if (self->nodes) return pw_error_set(self->error, "a node cannot hold nodes of its own");
  if (*comma != ',')
    return pw_error_set(self->error,
                        "nodes need a type and a count, as in nodes(struct node, n){...}");
  const char *second = find_outside(comma + 1, ",)"), *close = find_outside(open + 1, ")");
  pw_c_nodes nodes = {.type = trimmed(self, open + 1, comma)};
  const char *count = read_count(self, trimmed(self, comma + 1, second), &nodes);
  if (!count) return false;
  self->uses_builders = true;
  self->nodes = &nodes;
  bool ok = build_nodes(self, count, trimmed(self, second + (second < close), close), list);
  self->nodes = NULL;
  pw_text_free(&nodes.kinds);
  pw_text_free(&nodes.offsets);
  return ok;
}

/* ---- Values ---- */

static bool write_plain(pw_c_values *self, const pw_argument *value, bool is_spread) {
  const char *text = value->text;
  if (value->type && !is_spread) return pw_c_values_write_input(self, value, false);
  if (value->type) {
    add_parameter(self, value);
    return (!self->nodes || !value->rank || check_room(self, value)) && write_elements(self, value);
  }
  if (value->value) pw_names_intern(&self->numbers, text, strlen(text));
  if (!self->is_cxx && !strcmp(text, "NULL")) text = "(void *)0";
  if (!self->is_cxx && (!strcmp(text, "true") || !strcmp(text, "false")))
    text = *text == 't' ? "1" : "0";
  pw_text_format(&self->body, "%s%s", is_spread ? "..." : "", text);
  return true;
}

bool pw_c_values_write(pw_c_values *values, const char *text) {
  const char *list = find_outside(text, "{");
  if (*text == '@') return write_reference(values, text);
  if (*list && !strncmp(text, "nodes", strlen("nodes")) &&
      *skip_spaces(text + strlen("nodes")) == '(')
    return write_nodes(values, strchr(text, '('), list);
  if (*list) return write_literal(values, text, list);
  bool is_spread = !strncmp(text, "...", 3);
  pw_call call;
  const pw_argument *value = parse(values, text + (is_spread ? 3 : 0), &call);
  bool ok = value && write_plain(values, value, is_spread);
  pw_call_free(&call);
  return ok;
}

void pw_c_values_free(pw_c_values *values) {
  pw_text_free(&values->parameters);
  pw_text_free(&values->declarations);
  pw_text_free(&values->statements);
  pw_text_free(&values->body);
  pw_names_free(&values->numbers);
  PW_RELEASE(values->rows);
  pw_arena_free(&values->arena);
}
