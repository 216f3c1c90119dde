#include "lang/c/entry/infer.h"

#include "explore/call/scalar.h"
#include "lang/c/signature/links.h"
#include "lang/c/signature/roles.h"
#include "lang/c/signature/types.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

static const pw_scalar *scalar_for(pw_c_canonical_type canonical) {
  if (canonical.class == PW_C_CLASS_BOOL) return pw_scalar_find("bool");
  if (canonical.class == PW_C_CLASS_VOID) return pw_scalar_find("unsigned char");
  bool is_number = canonical.class == PW_C_CLASS_INTEGER || canonical.class == PW_C_CLASS_FLOAT;
  return is_number ? pw_scalar_find(canonical.name) : NULL;
}

/* ---- Writing the call ---- */

enum { MOST_DEPTH = 4, MOST_LINKS = 2, MOST_STRUCTURES = 64, MOST_LISTED = 4096 };

/* A list or a tree, while its members are written. */
typedef struct open_nodes {
  pw_c_links links;
  size_t depth;      /* of the structures that were open around it */
  const char *count; /* the first dimension of its inputs */
  bool follows_size; /* a path's choice of n cuts them short */
  size_t inputs;
} open_nodes;

typedef struct writer {
  pw_arena *arena;
  pw_text *call;
  pw_c_varying *varying;
  const pw_c_hints *hints;
  bool shares_size; /* the first list or tree may have the n that a path chooses */
  bool has_count;   /* an input says how many nodes one has */
  open_nodes *nodes;
  LLVMValueRef last_node; /* the type of the last list or tree */
  size_t structures, streams;
  LLVMValueRef open[MOST_DEPTH]; /* the structures being written, outermost first */
  size_t depth;
} writer;

static bool write_value(writer *self, const pw_c_signature *group, size_t index, const char *name);

/* Writes the start of a declaration. In a node it is of an input for all the nodes. */
static void declare(writer *self, const char *type, const char *name) {
  pw_text_format(self->call, "%s %s", type, name);
  if (!self->nodes) return;
  pw_text_format(self->call, "[%s]", self->nodes->count);
  self->nodes->inputs++;
  pw_names_intern(&self->varying->of_nodes, name, strlen(name));
  if (self->nodes->follows_size) pw_names_intern(&self->varying->measured, name, strlen(name));
}

/* Ends the declaration of one of many strings. Where any length is wanted, a NUL may end it early.
 */
static void write_short_strings(writer *self, const char *name) {
  pw_text_format(self->call, "[%d]%s", PW_C_SHORT_LENGTH, self->hints->varies ? " in 0..255" : "");
  pw_names_intern(&self->varying->short_strings, name, strlen(name));
}

static pw_c_signature read_members(writer *self, LLVMValueRef structure) {
  pw_c_signature group = {0};
  size_t count;
  LLVMValueRef *members = pw_c_type_members(self->arena, structure, &count);
  group.parameters = pw_arena_new(self->arena, count + 1, sizeof(pw_c_parameter));
  for (size_t i = 0; i < count; i++) {
    pw_c_parameter *member = &group.parameters[group.count++];
    member->member = members[i];
    member->name = pw_c_type_name(self->arena, members[i]);
    pw_c_type_read(self->arena, pw_c_type_base(self->arena, members[i]), member);
  }
  return group;
}

/* The list or tree that a pointer leads to, if any. */
static pw_c_links links_behind(writer *self, LLVMValueRef pointer) {
  return pw_c_links_read(self->arena, pw_c_type_pointee(self->arena, pointer));
}

/* "@last" or "@end" for a member that ends the list which another member starts; else NULL. */
static const char *ending_of(writer *self, const pw_c_parameter *member, LLVMValueRef node) {
  if (!node || !pw_c_is_named(member->name,
                              (const char *[]){"*tail*", "*last*", "back", "rear", "end", NULL}))
    return NULL;
  LLVMValueRef pointee = pw_c_type_pointee(self->arena, member->type);
  return pointee == node                                   ? "@last"
         : pw_c_type_pointee(self->arena, pointee) == node ? "@end"
                                                           : NULL;
}

/* Whether the member says something of a list that another starts, and so must come after that. */
static bool waits_for_nodes(writer *self, const pw_c_signature *group, size_t index) {
  const pw_c_parameter *member = &group->parameters[index];
  bool is_count = pw_c_is_count(member) && !pw_c_constant_for(group, index);
  for (size_t i = 0; !self->nodes && i < group->count; i++) {
    pw_c_links links = links_behind(self, group->parameters[i].type);
    if (links.forward && !ending_of(self, &group->parameters[i], links.node) &&
        (is_count || ending_of(self, member, links.node)))
      return true;
  }
  return false;
}

/* A member that cannot be filled is left out, and so is zero. `value` is NULL for its own. */
static void write_member(writer *self, const pw_c_signature *group, size_t index,
                         const char *prefix, const char *value) {
  const char *name = group->parameters[index].name;
  size_t before = self->call->size;
  bool is_first = self->call->bytes[before - 1] == '{';
  pw_text_format(self->call, "%s.%s = %s", is_first ? "" : ", ", name, value ? value : "");
  if (value || write_value(self, group, index, pw_arena_format(self->arena, "%s_%s", prefix, name)))
    return;
  self->call->size = before;
  self->call->bytes[before] = '\0';
}

/* A head structure's tail and count fit its list. */
static void write_members(writer *self, LLVMValueRef structure, const char *prefix) {
  pw_c_signature group = read_members(self, structure);
  const pw_c_node_list *lists = &self->varying->lists;
  size_t first_list = lists->count;
  enum {
    IN_TURN,
    WAITING,
    WRITTEN
  } *states = pw_arena_new(self->arena, group.count + 1, sizeof *states);
  for (size_t i = 0; i < group.count; i++)
    states[i] = waits_for_nodes(self, &group, i) ? WAITING : IN_TURN;
  for (size_t i = 0; i < group.count; i++) {
    const pw_c_parameter *member = &group.parameters[i];
    size_t known = lists->count;
    /* The list may also have been inside an earlier member. */
    if (states[i] == IN_TURN && known > first_list && pw_c_is_count(member) &&
        !pw_c_constant_for(&group, i))
      states[i] = WAITING;
    if (states[i] != IN_TURN) continue;
    if (*member->name)
      write_member(self, &group, i, prefix, NULL);
    else if (member->canonical.class == PW_C_CLASS_OTHER)
      write_members(self, pw_c_type_underlying(self->arena, member->type), prefix);
    for (size_t k = 0; lists->count > known && k < group.count; k++) {
      const char *ending = ending_of(self, &group.parameters[k], self->last_node);
      if (states[k] != WAITING || !ending) continue;
      write_member(self, &group, k, prefix, ending);
      states[k] = WRITTEN;
    }
  }
  bool has_one_list = lists->count == first_list + 1;
  for (size_t i = 0; i < group.count; i++) {
    const pw_c_parameter *member = &group.parameters[i];
    if (states[i] != WAITING || !pw_c_is_count(member)) continue;
    bool is_limit = pw_c_is_named(member->name, (const char *[]){"*cap*", "max*", NULL});
    write_member(self, &group, i, prefix, has_one_list && !is_limit ? "@count" : NULL);
  }
}

/* `opening` is what comes before the brace. */
static bool write_structure(writer *self, LLVMValueRef structure, const char *opening,
                            const char *name) {
  size_t links = 0;
  for (size_t i = 0; i < self->depth; i++) links += self->open[i] == structure;
  if (links == MOST_LINKS) self->varying->links = MOST_LINKS;
  if (!pw_c_type_canonical(self->arena, structure).size || self->depth == MOST_DEPTH ||
      pw_c_type_is_class(structure) || links == MOST_LINKS || ++self->structures > MOST_STRUCTURES)
    return false;
  self->open[self->depth++] = structure;
  pw_text_format(self->call, "%s{", opening);
  write_members(self, structure, name);
  pw_text_add(self->call, "}");
  self->depth--;
  return true;
}

/* The type of the numbers that an array is made of, and their count; or NULL. */
static const pw_scalar *array_elements(writer *self, LLVMValueRef array, size_t *count) {
  size_t size = pw_c_type_canonical(self->arena, array).size;
  while (pw_c_type_is_array(array))
    array = pw_c_type_underlying(self->arena, pw_c_type_base(self->arena, array));
  pw_c_canonical_type element = pw_c_type_canonical(self->arena, array);
  *count = element.size ? size / element.size : 0;
  return *count ? scalar_for(element) : NULL;
}

/* The length of a structure's one array of numbers; or 0. */
static size_t room_in(writer *self, const pw_c_signature *group) {
  size_t room = 0, arrays = 0;
  for (size_t i = 0; self->depth && i < group->count; i++) {
    LLVMValueRef type = pw_c_type_underlying(self->arena, group->parameters[i].type);
    if (pw_c_type_is_array(type)) arrays += array_elements(self, type, &room) ? 1 : 2;
  }
  return arrays == 1 ? room : 0;
}

/* The most that an integer named like a length can be, if it counts an array member; else 0. */
static size_t room_for(writer *self, const pw_c_signature *group, size_t index) {
  const char *role = pw_c_role_by_name(&group->parameters[index]);
  bool is_beside_sequence = (index && pw_c_is_sequence(group, index - 1)) ||
                            (index + 1 < group->count && pw_c_is_sequence(group, index + 1));
  return role && !strcmp(role, "n") && !is_beside_sequence ? room_in(self, group) : 0;
}

/* ---- Which inputs may be shorter than n ---- */

/* Room for a result, or an array whose length the function is not told, stays as long as it can. */
static void note_length(writer *self, const pw_c_signature *group, size_t index, const char *name,
                        bool is_string) {
  const pw_c_parameter *value = &group->parameters[index];
  pw_c_measure found = PW_C_UNMEASURED;
  for (size_t i = 0; i < group->count; i++) {
    const char *constant = room_for(self, group, i) ? NULL : pw_c_constant_for(group, i);
    if (!constant || *constant != 'n') continue;
    found = PW_MAX(found, pw_c_measure_by(group, i, index));
    self->varying->passes_last |= !strcmp(constant, "n-1");
  }
  if (value->container) found = is_string ? PW_C_UNMEASURED : PW_C_MEASURED;
  bool is_constant = value->type && strstr(pw_c_type_spell(self->arena, value->type), "const");
  bool is_output =
      !is_constant && (pw_c_is_result(value) || !fnmatch("d*st*", value->name, FNM_CASEFOLD));
  if (found == PW_C_MEASURED || (found == PW_C_PERHAPS_MEASURED && is_string && is_constant))
    pw_names_intern(&self->varying->measured, name, strlen(name));
  else if (found == PW_C_UNMEASURED && is_string && !is_output)
    pw_names_intern(&self->varying->strings, name, strlen(name));
}

/* ---- Lengths ---- */

static const char *named_size(writer *self, const char *name) {
  pw_named_sizes *sizes = self->hints->sizes;
  const pw_named_size *size = sizes && !self->depth ? pw_named_sizes_use(sizes, name) : NULL;
  return size ? pw_arena_format(self->arena, "%" PRIu64, size->value) : NULL;
}

/* A size that is named for a sequence, or for its length, holds for both. NULL if there is none. */
static const char *named_length(writer *self, const pw_c_signature *group, size_t index) {
  bool is_length = pw_c_is_count(&group->parameters[index]);
  const char *size = named_size(self, group->parameters[index].name);
  for (size_t i = 0; !size && i < group->count; i++) {
    size_t length = is_length ? index : i, sequence = is_length ? i : index;
    if (pw_c_is_count(&group->parameters[length]) && pw_c_is_sequence(group, sequence) &&
        pw_c_measure_by(group, length, sequence) == PW_C_MEASURED)
      size = named_size(self, group->parameters[i].name);
  }
  return size;
}

static void write_length(writer *self, const pw_c_signature *group, size_t index, const char *name,
                         bool is_string) {
  const char *length = self->nodes ? pw_arena_format(self->arena, "%d", PW_C_SHORT_LENGTH)
                                   : named_length(self, group, index);
  pw_text_format(self->call, "[%s]", length ? length : "n");
  if (!length) note_length(self, group, index, name, is_string);
}

/* ---- Lists and trees ---- */

/* The count of a list or a tree whose members are written: n, or else an input of its own, which
 * any further ones share. */
static const char *count_nodes(writer *self, const open_nodes *nodes, const char *name) {
  if (!self->hints->varies || strcmp(nodes->count, "n") != 0 ||
      (nodes->follows_size && nodes->inputs))
    return nodes->count;
  if (self->has_count && !PW_LAST(self->varying->lists).is_fixed) return "@count";
  self->has_count = true;
  return pw_arena_format(self->arena, "int %s_nodes in 0..n", name);
}

static bool write_nodes(writer *self, const pw_c_links *links, const char *spelling,
                        const char *name) {
  pw_c_node_list *lists = &self->varying->lists;
  const char *size = named_size(self, name);
  open_nodes nodes = {*links, self->depth, size ? size : "n",
                      !size && self->shares_size && !lists->count, 0};
  pw_text *call = self->call, members = {0}, shape = {0};
  self->nodes = &nodes;
  self->call = &members;
  bool ok = write_structure(self, links->node, "", name);
  self->call = &shape;
  if (ok && links->forward > 1) {
    declare(self, ", uint8_t", pw_arena_format(self->arena, "%s_shape", name));
    if (links->forward > 2) pw_text_format(&shape, "[%zu]", links->forward - 1);
  }
  self->call = call;
  self->nodes = NULL;
  if (ok) {
    const char *count = count_nodes(self, &nodes, name);
    pw_text_format(call, "nodes(%s, %s%s)%s", spelling, count, pw_text_string(&shape),
                   members.bytes);
    PW_PUSH(*lists, (pw_c_nodes_use){pw_arena_format(&self->varying->arena, "%s", name),
                                     links->forward, size != NULL, *count == '@'});
    self->last_node = links->node;
  }
  pw_text_free(&members);
  pw_text_free(&shape);
  return ok;
}

/* Many structures have a link that the function has no use for, and a function that is given a list
 * may also be given one node for it. */
static bool is_many(writer *self, const pw_c_links *links, const char *name) {
  static const char *const starts[] = {"*head*", "*list*", "*root*", "*tree*",
                                       "*first", "top",    "front",  NULL};
  static const char *const singles[] = {"*node", "*item", "*elem*", "*entry", "new*", NULL};
  if (!self->depth && self->last_node == links->node && pw_c_is_named(name, singles)) return false;
  return pw_c_is_named(name, starts) ||
         pw_c_links_are_followed(self->arena, links, self->hints->function);
}

/* A ring's nodes lie inside structures that its type does not tell, so it is left empty. */
static bool is_ring(writer *self, const pw_c_links *links) {
  return links->is_bare && !strcasestr(pw_c_type_name(self->arena, links->node), "node");
}

static bool is_open(const writer *self, LLVMValueRef structure, size_t depth) {
  return depth && self->open[depth - 1] == structure;
}

/* Writes a member that points to its own structure, or to the one that holds its list. False if it
 * is left null, and `is_link` tells whether it is such a member. */
static bool write_link(writer *self, const pw_c_parameter *member, bool *is_link) {
  const open_nodes *nodes = self->nodes;
  const pw_c_node_link *link = nodes ? pw_c_links_find(&nodes->links, member->member) : NULL;
  LLVMValueRef pointee = pw_c_type_pointee(self->arena, member->type);
  const char *value = link ? link->role : NULL;
  *is_link = link || (nodes && pointee == nodes->links.node);
  if (!*is_link && nodes && is_open(self, pointee, nodes->depth)) {
    value = "@owner";
  } else if (!*is_link && is_open(self, pointee, self->depth)) {
    pw_c_links links = pw_c_links_read(self->arena, pointee);
    if (is_ring(self, &links)) value = "@self";
    self->varying->has_rings |= value != NULL;
    *is_link = !nodes && links.forward;
  }
  *is_link |= value != NULL;
  if (value) pw_text_add(self->call, value);
  if (value && link && link->count) pw_text_format(self->call, "[%zu]", link->count);
  return value != NULL;
}

/* ---- Values ---- */

/* A lock starts as zeroes, and anything else in it would block. */
static bool is_lock(writer *self, LLVMValueRef type) {
  static const char *const names[] = {"pthread_*_t", "sem_t", "mtx_t", "cnd_t", "once_flag", NULL};
  for (LLVMValueRef last = pw_c_type_underlying(self->arena, type); type && type != last;
       type = pw_c_type_base(self->arena, type))
    if (pw_c_is_named(pw_c_type_name(self->arena, type), names)) return true;
  return false;
}

static bool write_aggregate(writer *self, const pw_c_parameter *value, const char *name) {
  LLVMValueRef type = pw_c_type_underlying(self->arena, value->type);
  if (!pw_c_type_is_array(type)) {
    const char *spelling = pw_c_type_spell(self->arena, value->type);
    return write_structure(self, type,
                           self->depth ? "" : pw_arena_format(self->arena, "(%s)", spelling), name);
  }
  size_t count;
  const pw_scalar *element = array_elements(self, type, &count);
  if (!element || count > MOST_LISTED) return false;
  /* Text keeps room for its NUL. */
  bool is_string = !strcmp(element->name, "char") && count > 1;
  pw_text_add(self->call, "{...");
  declare(self, element->name, name);
  pw_text_format(self->call, "[%zu]}", count - is_string);
  return true;
}

static bool write_pointer_to_group(writer *self, const pw_c_signature *group, size_t index,
                                   const char *name) {
  const pw_c_parameter *value = &group->parameters[index];
  LLVMValueRef pointee =
      pw_c_type_base(self->arena, pw_c_type_underlying(self->arena, value->type));
  LLVMValueRef structure = pw_c_type_underlying(self->arena, pointee);
  size_t size = pw_c_type_canonical(self->arena, structure).size;
  const pw_scalar *element = scalar_for(value->element);
  if (size && (pw_c_is_sequence(group, index) || (element && pw_c_type_is_array(structure)))) {
    if (!element) element = pw_scalar_find("unsigned char");
    declare(self, element->name, name);
    write_length(self, group, index, name, false);
    pw_text_format(self->call, "[%zu]", size / pw_scalar_size(element->sort));
    return true;
  }
  const char *spelling = pw_c_type_spell(self->arena, pointee);
  if (!strcmp(spelling, "FILE")) {
    if (strstr(name, "out") || strstr(name, "log") || !fnmatch("d*st*", name, FNM_CASEFOLD))
      pw_text_add(self->call, "stdout");
    else if (self->depth || !self->streams++)
      pw_text_add(self->call, "stdin");
    else
      pw_text_format(self->call, "file %s[n]", name);
    return true;
  }
  /* Only a typedef of the pointer names a structure that has no tag. */
  if (pw_text_ends_with(spelling, " "))
    spelling = pw_arena_format(self->arena, "__typeof__(*(%s)0)",
                               pw_c_type_spell(self->arena, value->type));
  if (is_lock(self, pointee)) {
    pw_text_format(self->call, "&(%s){0}", spelling);
    return true;
  }
  pw_c_links links = pw_c_links_read(self->arena, structure);
  if (links.forward && !self->nodes && !is_ring(self, &links) && is_many(self, &links, value->name))
    return write_nodes(self, &links, spelling, name);
  return !pw_c_type_is_array(structure) &&
         write_structure(self, structure, pw_arena_format(self->arena, "&(%s)", spelling), name);
}

/* Strings, rows of numbers, room for a result, or the pointer that holds a list. */
static bool write_pointer_to_pointer(writer *self, const pw_c_signature *group, size_t index,
                                     const char *name) {
  const pw_c_parameter *value = &group->parameters[index];
  if (!self->depth && pw_c_is_result(value)) {
    pw_text_format(self->call, "&%s", name);
    return true;
  }
  const pw_scalar *element = value->row_element.class ? scalar_for(value->row_element) : NULL;
  bool are_strings = element && !strcmp(element->name, "char");
  bool is_list =
      are_strings && !self->depth &&
      pw_c_is_named(value->name, (const char *[]){"?*[!os]s", "*argv", "envp", "*list", NULL});
  if (element && !self->nodes && (pw_c_is_sequence(group, index) || is_list) &&
      (are_strings || !self->depth)) {
    declare(self, are_strings ? "string" : element->name, name);
    const char *length = named_length(self, group, index);
    pw_text_format(self->call, "[%s]%s", length ? length : "n", are_strings ? "" : "[n]");
    if (are_strings) write_short_strings(self, name);
    if (are_strings && !length) pw_names_intern(&self->varying->measured, name, strlen(name));
    /* A program always has its own name. */
    self->varying->passes_last |= pw_text_ends_with(name, "argv");
    return true;
  }
  pw_c_parameter held = {.name = value->name};
  LLVMValueRef pointee =
      pw_c_type_base(self->arena, pw_c_type_underlying(self->arena, value->type));
  pw_c_type_read(self->arena, pointee, &held);
  bool holds_nodes = links_behind(self, pointee).forward;
  bool holds_string = are_strings && !pw_c_is_sequence(group, index);
  if (self->depth || (!holds_nodes && !holds_string)) return false;
  pw_text_format(self->call, "&(%s){", pw_c_type_spell(self->arena, pointee));
  bool ok = write_value(self, &(pw_c_signature){.parameters = &held, .count = 1}, 0, name);
  pw_text_add(self->call, "}");
  return ok;
}

/* Whether it points to one length, which the function fills in or counts up. */
static bool is_length_result(const pw_c_signature *group, size_t index) {
  const pw_c_parameter *value = &group->parameters[index];
  const char *role = pw_c_is_pointer(value) ? pw_c_role_of(value->name, value->element) : NULL;
  bool is_measured = index + 1 < group->count && pw_c_role_by_name(value + 1);
  /* One or two letters, as in `m`, are as likely a matrix. */
  return role && !strcmp(role, "n") && !is_measured && strlen(value->name) > 2 &&
         !pw_text_ends_with(value->name, "s") && !strstr(value->text, "const");
}

/* The number to pass for an integer that is no input; or NULL. */
static const char *constant_of(writer *self, const pw_c_signature *group, size_t index) {
  if (group->parameters[index].canonical.class != PW_C_CLASS_INTEGER ||
      room_for(self, group, index))
    return NULL;
  const char *constant = pw_c_constant_for(group, index), *named = named_length(self, group, index);
  if (named || !constant || *constant != 'n' || !self->nodes) return named ? named : constant;
  return pw_arena_format(self->arena, "%d%s", PW_C_SHORT_LENGTH, constant + strlen("n"));
}

static bool write_numbers(writer *self, const pw_c_signature *group, size_t index,
                          const char *name) {
  const pw_c_parameter *value = &group->parameters[index];
  const pw_scalar *type = scalar_for(pw_c_is_pointer(value) ? value->element : value->canonical);
  if (!type) return false;
  const char *next = index + 1 < group->count ? pw_c_constant_for(group, index + 1) : NULL;
  bool is_string = pw_c_is_text(value) && !(next && !strcmp(next, "n"));
  declare(self, is_string ? "string" : type->name, name);
  if (is_string && self->nodes)
    write_short_strings(self, name);
  else if (pw_c_is_pointer(value))
    write_length(self, group, index, name, is_string);
  size_t room = room_for(self, group, index);
  if (room) pw_text_format(self->call, " in 0..%zu", room);
  return true;
}

static bool write_value(writer *self, const pw_c_signature *group, size_t index, const char *name) {
  const pw_c_parameter *value = &group->parameters[index];
  const char *constant = constant_of(self, group, index);
  if (constant) {
    pw_text_add(self->call, constant);
    return true;
  }
  if (!self->depth && pw_names_find(self->hints->paths, name, strlen(name)) != PW_NO_NAME) {
    const char *length = named_size(self, name);
    pw_text_format(self->call, "file %s[%s]", name, length ? length : "n");
    return true;
  }
  bool is_link = false, is_written = self->depth && write_link(self, value, &is_link);
  if (is_link || (self->depth && is_lock(self, value->type))) return is_written;
  if (value->type && value->canonical.class == PW_C_CLASS_OTHER)
    return write_aggregate(self, value, name);
  if (value->is_grouped) return write_pointer_to_group(self, group, index, name);
  if (pw_c_is_pointer(value) && value->element.class == PW_C_CLASS_POINTER)
    return write_pointer_to_pointer(self, group, index, name);
  if (self->depth || value->container || !is_length_result(group, index))
    return write_numbers(self, group, index, name);
  pw_text_format(self->call, "&%s", name);
  return true;
}

/* Gives how many of the parameters could be written. */
static size_t write_call(writer *self, const char *function, const pw_c_signature *signature) {
  pw_text_format(self->call, "%s(", function);
  size_t done = 0;
  for (; done < signature->count; done++) {
    if (done) pw_text_add(self->call, ", ");
    if (!write_value(self, signature, done, signature->parameters[done].name)) break;
  }
  pw_text_add(self->call, ")");
  return done;
}

static bool has_measured_arrays(const pw_c_varying *varying) {
  for (uint32_t i = 0; i < varying->measured.count; i++)
    if (!pw_c_is_of_nodes(varying, pw_names_text(&varying->measured, i, NULL))) return true;
  return false;
}

bool pw_c_infer_call(const char *function, const pw_c_signature *signature, const pw_c_hints *hints,
                     pw_text *call, pw_c_varying *varying, pw_error *error) {
  pw_arena arena = {0};
  const writer fresh = {.arena = &arena, .call = call, .varying = varying, .hints = hints};
  writer self = fresh;
  self.shares_size = true;
  size_t done = write_call(&self, function, signature);
  /* An array beside its length has the first claim on n. */
  if (varying->lists.count && has_measured_arrays(varying)) {
    pw_c_varying_free(varying);
    pw_text_clear(call);
    self = fresh;
    done = write_call(&self, function, signature);
  }
  pw_arena_free(&arena);
  return done == signature->count ||
         pw_error_set(error,
                      "%s: cannot tell what to pass for '%s' in %s; write the call out, "
                      "as in 'sort(int a[n], n)', or wrap the function",
                      signature->place, signature->parameters[done].text, signature->text);
}
