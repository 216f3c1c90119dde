/* Assignment in all its forms. */
#include "lang/php/run/entries.h"
#include "lang/php/run/evaluate.h"

enum { MAX_ALIAS_DEPTH = 64 };

bool pw_php_is_place(const pw_php_ast *node) {
  while (node->kind == PW_PHP_AST_INDEX) node = node->children[0];
  return node->kind == PW_PHP_AST_VARIABLE || node->kind == PW_PHP_AST_DYNAMIC_VARIABLE ||
         node->kind == PW_PHP_AST_PROPERTY || node->kind == PW_PHP_AST_STATIC_PROPERTY;
}

static pw_php_value alias_of_named(pw_php *php, pw_php_value name, void *is_global) {
  pw_php_text text = pw_php_bytes(php, name);
  if (!text.bytes) {
    pw_php_cell *unnamed = pw_php_unnamed(php, is_global);
    pw_php_weaken(php, unnamed);
    return pw_php_alias_of(php, unnamed);
  }
  const pw_php_symbol *symbol = pw_php_intern(php, text.bytes, text.size);
  return pw_php_alias_of(php, is_global ? pw_php_global(php, symbol)
                                        : pw_php_variable_named(php, symbol));
}

static void hold(pw_php_place *place, pw_php_value aliases) {
  if (aliases->kind == PW_PAGE_ALIAS)
    place->cell = aliases->pointer;
  else
    place->holder = aliases;
}

void pw_php_find_place(pw_php *php, const pw_php_ast *node, pw_php_place *place) {
  place->cell = NULL, place->holder = NULL, place->name.value = NULL, place->key_count = 0;
  const pw_php_ast *first = node->count ? node->children[0] : NULL;
  if (node->kind == PW_PHP_AST_VARIABLE && !pw_php_is_named(node, "this")) {
    place->cell = pw_php_variable_cell(php, node);
  } else if (node->kind == PW_PHP_AST_DYNAMIC_VARIABLE) {
    hold(place, pw_php_map_choice(php, pw_php_value_of(php, first), alias_of_named, NULL));
  } else if (node->kind == PW_PHP_AST_INDEX && node->children[1] &&
             pw_php_is_named(first, "GLOBALS")) {
    hold(place,
         pw_php_map_choice(php, pw_php_value_of(php, node->children[1]), alias_of_named, php));
  } else if (node->kind == PW_PHP_AST_INDEX) {
    pw_php_find_place(php, first, place);
    pw_php_value key = node->children[1] ? pw_php_value_of(php, node->children[1]) : NULL;
    if (place->key_count < PW_PHP_MAX_KEYS)
      place->keys[place->key_count++] = key;
    else
      pw_php_give_up(php, "an assignment under too many keys");
  } else if (node->kind == PW_PHP_AST_PROPERTY) {
    place->holder = pw_php_fetch(php, first, false);
    place->name = pw_php_evaluate_name(php, node->children[1], false);
  } else if (node->kind == PW_PHP_AST_STATIC_PROPERTY) {
    hold(place, pw_php_static_property(php, node));
  } else {
    place->holder = pw_php_value_of(php, node);
  }
}

pw_php_value pw_php_read_place(pw_php *php, const pw_php_place *place) {
  pw_php_value key = place->key_count ? place->keys[0] : NULL;
  pw_php_value value = place->cell ? pw_php_load(php, place->cell, key)
                       : place->name.value
                           ? pw_php_read_property(php, place->holder, place->name, false, key)
                           : pw_php_resolve(php, place->holder);
  for (uint32_t i = 0; i < place->key_count; i++)
    value = place->keys[i] ? pw_php_index(php, value, place->keys[i], false) : pw_php_absent;
  return pw_php_refine(php, pw_php_defined(php, value));
}

static pw_php_value array_in(pw_php_value value, pw_php_value otherwise) {
  if (value->kind != PW_PAGE_CHOICE || value->types & (PW_TYPE_ALIAS) ||
      !(value->types & PW_TYPE_ARRAY))
    return value->kind == PW_PAGE_ARRAY ? value : otherwise;
  return array_in(value->choice.then, array_in(value->choice.otherwise, otherwise));
}

void pw_php_change_cell(pw_php *php, pw_php_cell *cell, pw_php_change *change, uint32_t at,
                        pw_php_condition when) {
  if (when == pw_php_never || php->aliasing > MAX_ALIAS_DEPTH) return;
  bool is_whole = at == change->key_count;
  if (is_whole && change->kind == PW_PHP_CHANGE_SHARE && cell->kind == PW_PHP_CELL_WEAK) {
    change->value = pw_php_one_of(php, change->value, pw_php_alias_of(php, cell));
    return;
  }
  pw_php_value old = cell->kind == PW_PHP_CELL_WEAK ? cell->value : pw_php_get(php, cell);
  /* The other things that a weak cell may hold stay among them, and the array gets the entry. */
  if (php->is_thrifty && cell->kind == PW_PHP_CELL_WEAK && !is_whole) old = array_in(old, old);
  cell->is_appended |= is_whole && change->kind == PW_PHP_CHANGE_APPEND;
  php->aliasing++;
  pw_php_value value = pw_php_changed(php, old, change, at, when);
  php->aliasing--;
  if (value != old) pw_php_set(php, cell, pw_php_choice(php, when, value, old));
}

static pw_php_value change_byte(pw_php *php, pw_php_value string, pw_php_value key,
                                pw_php_value value) {
  value = pw_php_to_string(php, value);
  if (!pw_php_is_text(string) || !pw_php_is_text(value) || !value->size || !key ||
      key->kind != PW_PAGE_INTEGER || (uint64_t)key->integer >= string->size)
    return pw_php_any_of(php, pw_php_concat(php, string, value), PW_TYPE_STRING);
  size_t at = (size_t)key->integer;
  pw_php_value start =
      pw_php_concat(php, pw_php_slice(php, string, 0, at), pw_php_slice(php, value, 0, 1));
  return pw_php_concat(php, start, pw_php_slice(php, string, at + 1, string->size - at - 1));
}

static void change_offset(pw_php *php, pw_php_value object, pw_php_change *change, uint32_t at,
                          pw_php_condition when) {
  pw_php_value values[] = {change->keys[at] ? change->keys[at] : pw_php_null, change->value};
  if (!pw_php_derives(php, pw_php_object_of(object)->class, "arrayaccess")) return;
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, when)) {
    if (at + 1 < change->key_count || change->kind == PW_PHP_CHANGE_SHARE)
      values[1] = pw_php_changed(php, pw_php_send(php, object, "offsetget", values, 1), change,
                                 at + 1, pw_php_always);
    bool is_unset = values[1] == pw_php_absent;
    pw_php_send(php, object, is_unset ? "offsetunset" : "offsetset", values, is_unset ? 1 : 2);
    pw_php_leave(php, branch, NULL);
  }
  pw_php_close(php, branch, NULL);
}

static pw_php_value change_entry(pw_php *php, pw_php_value array, pw_php_change *change,
                                 uint32_t at, pw_php_condition when) {
  pw_php_value key = change->keys[at];
  bool is_last = at + 1 == change->key_count, is_unset = change->value == pw_php_absent;
  if (is_last && is_unset) return key ? pw_php_array_remove(php, array, key) : array;
  /* Under an unknown key, only what was stored so before is carried on: the entries stay as they
   * are. */
  if (key) key = pw_php_manageable_key(php, key, !is_last);
  pw_php_value old = pw_php_absent;
  if (key && key->flags & PW_PHP_SYMBOLIC) {
    if (!is_last || change->kind == PW_PHP_CHANGE_SHARE)
      old = pw_php_one_of(php, pw_php_array_rest(array), old);
  } else if (key &&
             (!is_last || change->kind == PW_PHP_CHANGE_SHARE || array->flags & PW_PAGE_OBJECTS)) {
    old = pw_php_array_peek(php, array, key);
  }
  pw_php_value value = pw_php_changed(php, old, change, at + 1, when);
  if (value == old) return array;
  if (is_last && (!key || key->flags & PW_PHP_SYMBOLIC)) value = pw_php_collected(php, value);
  return pw_php_array_add(php, array, pw_php_always, key, value);
}

static pw_php_value change_whole(pw_php *php, pw_php_value old, pw_php_change *change,
                                 pw_php_condition when) {
  if (change->kind != PW_PHP_CHANGE_SHARE) return change->value;
  pw_php_value alias = old;
  if (old->kind != PW_PAGE_ALIAS)
    alias = pw_php_handle(php, PW_PAGE_ALIAS,
                          pw_php_new_cell(php, pw_php_defined(php, old), php->world->epoch));
  change->value = change->value ? pw_php_choice(php, when, alias, change->value) : alias;
  return alias;
}

pw_php_value pw_php_changed(pw_php *php, pw_php_value old, pw_php_change *change, uint32_t at,
                            pw_php_condition when) {
  bool is_whole = at == change->key_count;
  if (is_whole && (change->kind == PW_PHP_CHANGE_BIND || !(old->types & PW_TYPE_ALIAS)))
    return change_whole(php, old, change, when);
  old = pw_php_refine(php, old);
  if (!is_whole) old = pw_php_simplify(php, old);
  php->world->effort++;
  if (old->kind == PW_PAGE_CHOICE && old->types != PW_TYPE_STRING) {
    pw_php_condition test = old->choice.condition;
    bool is_indirect = old->flags & PW_PAGE_OBJECTS || change->kind == PW_PHP_CHANGE_SHARE;
    pw_php_value then = pw_php_changed(php, old->choice.then, change, at,
                                       is_indirect ? pw_php_conjoin(php, when, test) : when);
    pw_php_value otherwise =
        pw_php_changed(php, old->choice.otherwise, change, at,
                       is_indirect ? pw_php_conjoin(php, when, pw_php_negate(php, test)) : when);
    return then == old->choice.then && otherwise == old->choice.otherwise
               ? old
               : pw_php_choice(php, test, then, otherwise);
  }
  if (old->kind == PW_PAGE_ALIAS && !(is_whole && change->kind == PW_PHP_CHANGE_SHARE)) {
    pw_php_change_cell(php, old->pointer, change, at, when);
    return old;
  }
  if (is_whole) return change_whole(php, old, change, when);
  if (old->kind == PW_PAGE_OBJECT) {
    change_offset(php, old, change, at, when);
    return old;
  }
  if (old->kind == PW_PAGE_ARRAY) return change_entry(php, old, change, at, when);
  if (old->kind == PW_PAGE_UNKNOWN && old->types & (PW_TYPE_ARRAY | PW_TYPE_OBJECT))
    return change_entry(php, pw_php_to_array(php, old), change, at, when);
  if (change->value == pw_php_absent) return old;
  if (old->types & PW_PHP_FALSY || (pw_php_is_text(old) && !old->size))
    return change_entry(php, pw_php_empty_array, change, at, when);
  bool is_byte = old->types == PW_TYPE_STRING && change->kind == PW_PHP_CHANGE_ASSIGN &&
                 at + 1 == change->key_count;
  return is_byte ? change_byte(php, old, change->keys[at], change->value) : old;
}

pw_php_value pw_php_change_place(pw_php *php, const pw_php_place *place, pw_php_change_kind kind,
                                 pw_php_value value) {
  if (!pw_php_alive(php)) return pw_php_null;
  pw_php_change change = {kind, value, place->keys, place->key_count};
  if (place->cell)
    pw_php_change_cell(php, place->cell, &change, 0, pw_php_always);
  else if (place->name.value)
    pw_php_change_property(php, place->holder, place->name, &change);
  else if (place->key_count || kind <= PW_PHP_CHANGE_APPEND)
    pw_php_changed(php, place->holder, &change, 0, pw_php_always);
  return change.value ? change.value : pw_php_read_place(php, place);
}

static void destructure(pw_php *php, const pw_php_ast *pattern, pw_php_value value) {
  value = pw_php_focus(php, value);
  for (uint32_t i = 0; i < pattern->count; i++) {
    const pw_php_ast *item = pattern->children[i];
    if (!item) continue;
    pw_php_value key =
        item->children[1] ? pw_php_value_of(php, item->children[1]) : pw_php_int(php, i);
    pw_php_value part =
        value->types == PW_TYPE_STRING ? pw_php_null : pw_php_index(php, value, key, false);
    pw_php_assign(php, item->children[0], pw_php_defined(php, part));
  }
}

void pw_php_assign(pw_php *php, const pw_php_ast *target, pw_php_value value) {
  if (!pw_php_alive(php)) return;
  if (target->kind == PW_PHP_AST_ARRAY) {
    destructure(php, target, value);
    return;
  }
  pw_php_place place;
  pw_php_find_place(php, target, &place);
  pw_php_change_place(php, &place, PW_PHP_CHANGE_ASSIGN, pw_php_focus(php, value));
}

void pw_php_bind(pw_php *php, const pw_php_ast *target, pw_php_value alias) {
  pw_php_place place;
  pw_php_find_place(php, target, &place);
  pw_php_change_place(php, &place, PW_PHP_CHANGE_BIND, alias);
}

pw_php_value pw_php_reference(pw_php *php, const pw_php_ast *node) {
  if (!pw_php_alive(php)) return pw_php_null;
  bool is_call = node->kind >= PW_PHP_AST_CALL && node->kind <= PW_PHP_AST_STATIC_CALL;
  if (is_call) return pw_php_evaluate_call(php, node);
  if (!pw_php_is_place(node) || pw_php_is_named(node, "this")) return pw_php_value_of(php, node);
  pw_php_place place;
  pw_php_find_place(php, node, &place);
  return pw_php_change_place(php, &place, PW_PHP_CHANGE_SHARE, NULL);
}

static pw_php_value assign_if_null(pw_php *php, const pw_php_ast *node) {
  pw_php_value old = pw_php_fetch(php, node->children[0], true);
  pw_php_target *branch = pw_php_open(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter(php, branch, pw_php_has_type(php, old, PW_TYPE_NOTHING))) {
    pw_php_value value = pw_php_value_of(php, node->children[1]);
    pw_php_assign(php, node->children[0], value);
    pw_php_leave(php, branch, value);
  }
  return pw_php_close(php, branch, pw_php_only(php, old, ~PW_TYPE_NOTHING));
}

static pw_php_value update(pw_php *php, const pw_php_ast *node) {
  pw_php_place place;
  pw_php_find_place(php, node->children[0], &place);
  if (node->kind == PW_PHP_AST_STEP) {
    pw_php_value old = pw_php_read_place(php, &place);
    pw_php_value value =
        pw_php_change_place(php, &place, PW_PHP_CHANGE_ASSIGN, pw_php_step(php, old, node->op));
    return node->flags & PW_PHP_AST_POSTFIX ? old : value;
  }
  pw_php_value operand = pw_php_value_of(php, node->children[1]),
               old = pw_php_read_place(php, &place);
  if (node->op != PW_PHP_CONCAT)
    return pw_php_change_place(php, &place, PW_PHP_CHANGE_ASSIGN,
                               pw_php_binary(php, node->op, old, operand));
  /* A loop finds what was appended by looking for the old string at the start of the new. */
  bool is_joined =
      php->trials && old->types == PW_TYPE_STRING && (old->flags | operand->flags) & PW_PAGE_VARIES;
  pw_php_value value = is_joined && old->size < (1 << 20)
                           ? pw_php_extend(php, old, pw_php_to_string(php, operand))
                           : pw_php_concat(php, old, operand);
  return pw_php_change_place(php, &place, PW_PHP_CHANGE_APPEND, value);
}

/* The items of a list pattern that are written with &. */
static void bind_items(pw_php *php, const pw_php_ast *pattern, const pw_php_ast *source) {
  for (uint32_t i = 0; i < pattern->count; i++) {
    const pw_php_ast *item = pattern->children[i];
    if (!item || !(item->flags & PW_PHP_AST_BY_REFERENCE)) continue;
    pw_php_place place;
    pw_php_find_place(php, source, &place);
    if (place.key_count == PW_PHP_MAX_KEYS) return;
    place.keys[place.key_count++] =
        item->children[1] ? pw_php_value_of(php, item->children[1]) : pw_php_int(php, i);
    pw_php_bind(php, item->children[0],
                pw_php_change_place(php, &place, PW_PHP_CHANGE_SHARE, NULL));
  }
}

pw_php_value pw_php_evaluate_assignment(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *target = node->children[0];
  if (node->op == PW_PHP_COALESCE) return assign_if_null(php, node);
  if (node->op != PW_PHP_NONE) return update(php, node);
  if (node->flags & PW_PHP_AST_BY_REFERENCE) {
    pw_php_value alias = pw_php_reference(php, node->children[1]);
    (alias->types & PW_TYPE_ALIAS ? pw_php_bind : pw_php_assign)(php, target, alias);
    return pw_php_defined(php, pw_php_resolve(php, alias));
  }
  if (target->kind == PW_PHP_AST_ARRAY) {
    pw_php_value value = pw_php_value_of(php, node->children[1]);
    destructure(php, target, value);
    if (pw_php_is_place(node->children[1])) bind_items(php, target, node->children[1]);
    return value;
  }
  pw_php_place place;
  pw_php_find_place(php, target, &place);
  return pw_php_change_place(php, &place, PW_PHP_CHANGE_ASSIGN,
                             pw_php_focus(php, pw_php_value_of(php, node->children[1])));
}
