/* Declaring, finding and linking classes. */
#include "lang/php/run/evaluate.h"

pw_php_class *pw_php_class_for(pw_php *php, const pw_php_ast *node, pw_php_unit *unit) {
  pw_php_world *world = php->world;
  pw_php_class *class = pw_php_table_get(&world->names, pw_php_key(node, 'c'));
  if (class) return class;
  class = pw_php_new_state(php, sizeof *class);
  *class = (pw_php_class){.node = node,
                          .unit = unit,
                          .next = world->classes,
                          .handle = pw_php_handle(php, PW_PAGE_DECLARATION, class)};
  class->name = node->text.bytes ? pw_php_string(php, node->text.bytes, node->text.size)
                                 : pw_php_c_string(php, "class@anonymous");
  pw_php_remember(php, &world->names, pw_php_key(node, 'c'), class);
  return world->classes = class;
}

void pw_php_declare_class(pw_php *php, const pw_php_ast *node) {
  pw_php_cell *cell = pw_php_named(php, pw_php_site_symbol(php, node, true), PW_PHP_SPACE_CLASS);
  pw_php_declare(php, cell, pw_php_class_for(php, node, php->frame->unit)->handle);
}

static bool is_loading(const pw_php *php, const pw_php_symbol *symbol) {
  for (size_t i = 0; i < php->loading.count; i++)
    if (php->loading.items[i] == symbol) return true;
  return false;
}

static void autoload(pw_php *php, pw_php_value name, const pw_php_symbol *symbol,
                     pw_php_cell *cell) {
  if (is_loading(php, symbol)) return;
  PW_PUSH(php->loading, symbol);
  pw_php_value loaders = pw_php_to_array(php, pw_php_get(php, &php->world->autoloaders));
  if (loaders == pw_php_empty_array &&
      pw_php_declared_function(php, pw_php_symbol_of(php, "__autoload")) != pw_php_absent)
    pw_php_invoke(php, pw_php_c_string(php, "__autoload"), &name, 1);
  for (pw_php_entry entry = {0};
       cell->value->types & PW_TYPE_ABSENT && pw_php_array_next(php, loaders, &entry);)
    pw_php_invoke_if(php, pw_php_and(php, entry.present, pw_php_is_absent(php, cell->value)),
                     entry.value, &name, 1);
  php->loading.count--;
}

static pw_php_value find_symbol(pw_php *php, const pw_php_symbol *symbol, pw_php_text name,
                                bool may_autoload) {
  pw_php_cell *cell = pw_php_named(php, symbol, PW_PHP_SPACE_CLASS);
  if (symbol->prelude_class && cell->value == pw_php_absent)
    return pw_php_class_for(php, symbol->prelude_class, symbol->prelude)->handle;
  pw_php_value class = pw_php_declared(php, cell);
  /* One that an autoloader has given on some paths is not asked for again: it would be the same. */
  if (class != pw_php_absent || !may_autoload) return class;
  autoload(
      php,
      pw_php_string(php, name.bytes + (name.bytes[0] == '\\'), name.size - (name.bytes[0] == '\\')),
      symbol, cell);
  return pw_php_declared(php, cell);
}

pw_php_value pw_php_find_class(pw_php *php, pw_php_value name, bool may_autoload) {
  pw_php_text text = pw_php_bytes(php, name);
  return text.size ? find_symbol(php, pw_php_intern_folded(php, text.bytes, text.size), text,
                                 may_autoload)
                   : pw_php_absent;
}

pw_php_class *pw_php_builtin_class(pw_php *php, const char *name) {
  const pw_php_symbol *symbol = pw_php_symbol_of(php, name);
  return pw_php_class_for(php, symbol->prelude_class, symbol->prelude);
}

static pw_php_value relative_class(pw_php *php, pw_php_op which) {
  pw_php_class *class = which == PW_PHP_STATIC ? php->frame->called_class : php->frame->class;
  if (class && which == PW_PHP_PARENT) class = class->parent;
  return class ? class->handle : pw_php_c_string(php, "parent");
}

static pw_php_value class_guessed(pw_php *php, pw_php_value name, void *context) {
  return name == pw_php_absent ? context : pw_php_class_of(php, name);
}

static pw_php_value class_of_leaf(pw_php *php, pw_php_value value, void *context) {
  (void)context;
  if (value->kind == PW_PAGE_OBJECT) return pw_php_object_of(value)->class->handle;
  if (value->types != PW_TYPE_STRING) return value;
  if (!pw_php_is_text(value))
    return pw_php_split(php, pw_php_fitting_classes(php, value), class_guessed, (void *)value);
  const char *name = pw_php_bytes(php, value).bytes;
  if (!strcasecmp(name, "self") || !strcasecmp(name, "static"))
    return relative_class(php, name[1] == 'e' ? PW_PHP_SELF : PW_PHP_STATIC);
  if (!strcasecmp(name, "parent")) return relative_class(php, PW_PHP_PARENT);
  pw_php_value class = pw_php_only(php, pw_php_find_class(php, value, true), PW_TYPE_OBJECT);
  return class ? class : value;
}

pw_php_value pw_php_class_of(pw_php *php, pw_php_value value) {
  return pw_php_split(php, value, class_of_leaf, NULL);
}

pw_php_value pw_php_evaluate_class(pw_php *php, const pw_php_ast *node) {
  if (node->kind == PW_PHP_AST_CLASS) return pw_php_class_for(php, node, php->frame->unit)->handle;
  if (node->kind != PW_PHP_AST_NAME) return pw_php_class_of(php, pw_php_value_of(php, node));
  if (node->op >= PW_PHP_SELF && node->op <= PW_PHP_STATIC) return relative_class(php, node->op);
  pw_php_value class = pw_php_only(
      php, find_symbol(php, pw_php_site_symbol(php, node, true), node->text, true), PW_TYPE_OBJECT);
  return class ? class : pw_php_string(php, node->text.bytes, node->text.size);
}

static uint64_t member_key(const pw_php_class *class, pw_php_member_kind kind,
                           const pw_php_symbol *name) {
  return pw_php_key(class, name->hash + kind);
}

pw_php_member *pw_php_member_of(pw_php *php, pw_php_class *class, pw_php_member_kind kind,
                                const pw_php_symbol *name) {
  if (!class->is_linked) pw_php_link(php, class);
  return pw_php_table_get(&php->world->names, member_key(class, kind, name));
}

pw_php_member *pw_php_method_named(pw_php *php, pw_php_class *class, const char *folded) {
  return pw_php_member_of(php, class, PW_PHP_MEMBER_METHOD, pw_php_symbol_of(php, folded));
}

bool pw_php_derives(pw_php *php, pw_php_class *class, const char *folded) {
  return pw_php_member_of(php, class, PW_PHP_MEMBER_ANCESTOR, pw_php_symbol_of(php, folded));
}

static void put_member(pw_php *php, pw_php_class *class, pw_php_member *member) {
  const pw_php_member *old = pw_php_member_of(php, class, member->kind, member->name);
  bool shadows = old && old->kind == PW_PHP_MEMBER_FIELD && old->owner != class &&
                 old->node->flags & PW_PHP_AST_IS_PRIVATE;
  class->has_shadows |= shadows;
  if (member->kind == PW_PHP_MEMBER_FIELD && member->owner == class)
    member->slot = old && !shadows ? old->slot : class->field_count++;
  const pw_php_ast *hooks =
      member->kind == PW_PHP_MEMBER_FIELD ? member->node->children[member->node->count - 1] : NULL;
  class->has_hooks |= hooks && hooks->count;
  pw_php_remember(php, &php->world->names, member_key(class, member->kind, member->name), member);
  php->world->effort++;
  for (uint32_t i = 0; old && i < class->member_count; i++)
    if (class->members[i] == old) class->members[i] = member;
  if (old) return;
  if (class->member_count == class->member_capacity) {
    class->member_capacity = 2 * class->member_capacity + 16;
    pw_php_member **members = pw_php_new_state(php, class->member_capacity * sizeof *members);
    for (uint32_t i = 0; i < class->member_count; i++) members[i] = class->members[i];
    class->members = members;
  }
  class->members[class->member_count++] = member;
}

static void add_member(pw_php *php, pw_php_class *class, pw_php_member member) {
  member.owner = class;
  member.cell = NULL;
  put_member(php, class, memcpy(pw_php_new_state(php, sizeof member), &member, sizeof member));
}

static void add_ancestor(pw_php *php, pw_php_class *class, pw_php_text name) {
  add_member(php, class,
             (pw_php_member){.kind = PW_PHP_MEMBER_ANCESTOR,
                             .name = pw_php_intern_folded(php, name.bytes, name.size)});
}

/* The class that `load_supertype` found for a name in a declaration, or NULL. */
static pw_php_class *supertype(pw_php *php, const pw_php_ast *name) {
  return pw_php_table_get(&php->world->names, pw_php_key(name, 's'));
}

/* Finds and links what the name stands for. False if that has to wait for a running autoloader. */
static bool load_supertype(pw_php *php, const pw_php_ast *name) {
  if (!name) return true;
  const pw_php_symbol *symbol = pw_php_intern_folded(php, name->text.bytes, name->text.size);
  pw_php_value found = pw_php_only(php, find_symbol(php, symbol, name->text, true), PW_TYPE_OBJECT);
  while (found && found->kind == PW_PAGE_CHOICE) found = found->choice.then;
  if (!found || found->kind != PW_PAGE_DECLARATION) return !is_loading(php, symbol);
  pw_php_class *class = found->pointer;
  bool is_own_ancestor = class->linking == php->loading.count + 1;
  if (is_own_ancestor) return true;
  if (!pw_php_link(php, class)) return false;
  pw_php_remember(php, &php->world->names, pw_php_key(name, 's'), class);
  return true;
}

static bool load_each(pw_php *php, const pw_php_ast *names) {
  for (uint32_t i = 0; names && i < names->count; i++)
    if (!load_supertype(php, names->children[i])) return false;
  return true;
}

static bool load_supertypes(pw_php *php, const pw_php_ast *node) {
  const pw_php_ast *members = node->children[2];
  if (!load_supertype(php, node->children[0]) || !load_each(php, node->children[1])) return false;
  for (uint32_t i = 0; i < members->count; i++) {
    if (members->children[i]->kind != PW_PHP_AST_USE_TRAIT) continue;
    if (!load_each(php, members->children[i]->children[0])) return false;
    const pw_php_ast *rules = members->children[i]->children[1];
    for (uint32_t j = 0; rules && j < rules->count; j++)
      if (!load_supertype(php, rules->children[j]->children[0])) return false;
  }
  return true;
}

/* An interface's properties have no slots in the class, which must declare them itself. */
static void inherit(pw_php *php, pw_php_class *class, const pw_php_ast *name, bool with_fields) {
  const pw_php_class *from = supertype(php, name);
  add_ancestor(php, class, name->text);
  for (uint32_t i = 0; from && i < from->member_count; i++) {
    pw_php_member *member = from->members[i];
    if ((with_fields || member->kind != PW_PHP_MEMBER_FIELD) &&
        !pw_php_member_of(php, class, member->kind, member->name))
      put_member(php, class, member);
  }
}

static void use_traits(pw_php *php, pw_php_class *class, const pw_php_ast *use) {
  const pw_php_ast *names = use->children[0], *rules = use->children[1];
  for (uint32_t i = 0; i < names->count; i++) {
    const pw_php_class *trait = supertype(php, names->children[i]);
    class->has_unknown_parent |= !trait;
    for (uint32_t j = 0; trait && j < trait->member_count; j++) {
      const pw_php_member *member = trait->members[j];
      if (member->kind != PW_PHP_MEMBER_ANCESTOR && !(member->node->flags & PW_PHP_AST_IS_ABSTRACT))
        add_member(php, class, *member);
    }
  }
  for (uint32_t i = 0; rules && i < rules->count; i++) {
    const pw_php_ast *rule = rules->children[i];
    pw_php_class *from = rule->children[0] ? supertype(php, rule->children[0]) : class;
    const pw_php_member *method =
        from ? pw_php_member_of(php, from, PW_PHP_MEMBER_METHOD,
                                pw_php_intern_folded(php, rule->text.bytes, rule->text.size))
             : NULL;
    if (!method) continue;
    pw_php_member renamed = *method;
    if (rule->other) renamed.name = pw_php_intern_folded(php, rule->other, strlen(rule->other));
    add_member(php, class, renamed);
  }
}

static void add_declared(pw_php *php, pw_php_class *class, const pw_php_ast *node) {
  pw_php_member member = {.node = node, .unit = class->unit};
  if (node->kind != PW_PHP_AST_FUNCTION) {
    member.kind = node->kind == PW_PHP_AST_DEFINE      ? PW_PHP_MEMBER_CONSTANT
                  : node->flags & PW_PHP_AST_IS_STATIC ? PW_PHP_MEMBER_STATIC
                                                       : PW_PHP_MEMBER_FIELD;
    member.name = pw_php_intern(php, node->text.bytes, node->text.size);
    member.initializer = node->count ? node->children[0] : NULL;
    add_member(php, class, member);
    return;
  }
  member.name = pw_php_intern_folded(php, node->text.bytes, node->text.size);
  add_member(php, class, member);
  /* Before PHP 8 a method named after its class is the constructor. */
  const pw_php_member *constructor = pw_php_method_named(php, class, "__construct");
  if (class->node->text.bytes && !strcasecmp(node->text.bytes, class->node->text.bytes) &&
      (!constructor || constructor->owner != class)) {
    member.name = pw_php_symbol_of(php, "__construct");
    add_member(php, class, member);
  }
  for (uint32_t i = 0; i < node->children[0]->count; i++) {
    const pw_php_ast *parameter = node->children[0]->children[i];
    pw_php_text name = parameter->children[0]->text;
    if (parameter->flags & (PW_PHP_AST_IS_PUBLIC | PW_PHP_AST_IS_PROTECTED | PW_PHP_AST_IS_PRIVATE |
                            PW_PHP_AST_IS_READONLY))
      add_member(php, class,
                 (pw_php_member){.kind = PW_PHP_MEMBER_FIELD,
                                 .name = pw_php_intern(php, name.bytes, name.size),
                                 .node = parameter,
                                 .unit = class->unit});
  }
}

/* No code of the application runs meanwhile, so none sees a class with half of its members. */
static void add_members(pw_php *php, pw_php_class *class) {
  const pw_php_ast *node = class->node, *interfaces = node->children[1],
                   *members = node->children[2];
  if (node->children[0]) {
    class->parent = supertype(php, node->children[0]);
    inherit(php, class, node->children[0], true);
    class->has_unknown_parent = !class->parent || class->parent->has_unknown_parent;
    class->has_shadows = class->parent && class->parent->has_shadows;
    class->field_count = class->parent ? class->parent->field_count : 0;
  }
  for (uint32_t i = 0; interfaces && i < interfaces->count; i++)
    inherit(php, class, interfaces->children[i], false);
  add_ancestor(php, class, pw_php_bytes(php, class->name));
  if (node->flags & PW_PHP_AST_IS_ENUM) {
    pw_php_class *common = pw_php_builtin_class(php, "pathwise\\enumeration");
    pw_php_link(php, common);
    add_ancestor(php, class, (pw_php_text){"unitenum", 8});
    for (uint32_t i = 0; i < members->count; i++)
      if (members->children[i]->flags & PW_PHP_AST_IS_ENUM_CASE &&
          members->children[i]->children[0])
        add_ancestor(php, class, (pw_php_text){"backedenum", 10});
    for (uint32_t i = 0; i < common->member_count; i++) add_member(php, class, *common->members[i]);
  }
  for (uint32_t i = 0; i < members->count; i++)
    if (members->children[i]->kind == PW_PHP_AST_USE_TRAIT)
      use_traits(php, class, members->children[i]);
  for (uint32_t i = 0; i < members->count; i++)
    if (members->children[i]->kind != PW_PHP_AST_USE_TRAIT)
      add_declared(php, class, members->children[i]);
  if (pw_php_method_named(php, class, "__tostring"))
    add_ancestor(php, class, (pw_php_text){"stringable", 10});
  class->is_magic =
      pw_php_method_named(php, class, "__get") || pw_php_method_named(php, class, "__set");
}

bool pw_php_link(pw_php *php, pw_php_class *class) {
  if (class->is_linked || class->linking) return class->is_linked;
  class->linking = (uint32_t)php->loading.count + 1;
  class->is_linked = load_supertypes(php, class->node);
  class->linking = 0;
  if (class->is_linked) add_members(php, class);
  return class->is_linked;
}

pw_php_cell *pw_php_member_cell(pw_php *php, pw_php_member *member) {
  if (member->cell) return member->cell;
  member->cell = pw_php_new_cell(php, pw_php_null, 0);
  if (member->kind == PW_PHP_MEMBER_STATIC)
    pw_php_list_variable(php, &php->world->statics, member->name, member->cell);
  pw_php_frame frame = {.caller = php->frame,
                        .unit = member->unit,
                        .seen = pw_php_seen_in(php, member->unit),
                        .class = member->owner,
                        .called_class = member->owner,
                        .returns = php->frame->returns};
  pw_php_status status = php->status;
  php->status = PW_PHP_ALIVE;
  php->frame = &frame;
  pw_php_value value =
      member->initializer ? pw_php_value_of(php, member->initializer) : pw_php_null;
  if (member->node->flags & PW_PHP_AST_IS_ENUM_CASE) {
    pw_php_value instance = pw_php_new_object(php, member->owner);
    pw_php_property_cell(php, instance->pointer, pw_php_symbol_of(php, "name"))->value =
        pw_php_c_string(php, member->name->name);
    pw_php_property_cell(php, instance->pointer, pw_php_symbol_of(php, "value"))->value = value;
    value = instance;
  }
  php->frame = frame.caller;
  if (status != PW_PHP_ALIVE) php->status = status;
  member->cell->value = value;
  return member->cell;
}

static bool descends(const pw_php_class *class, const pw_php_class *ancestor) {
  while (class && class != ancestor) class = class->parent;
  return class;
}

pw_php_member *pw_php_field_of(pw_php *php, pw_php_class *class, const pw_php_symbol *name) {
  pw_php_class *scope = class->has_shadows ? php->frame->class : NULL;
  pw_php_member *own = scope && descends(class, scope)
                           ? pw_php_member_of(php, scope, PW_PHP_MEMBER_FIELD, name)
                           : NULL;
  return own && own->node->flags & PW_PHP_AST_IS_PRIVATE
             ? own
             : pw_php_member_of(php, class, PW_PHP_MEMBER_FIELD, name);
}

/* Private counts as protected. */
bool pw_php_is_visible(pw_php *php, const pw_php_member *member) {
  const pw_php_class *scope = php->frame->class;
  if (!(member->node->flags & (PW_PHP_AST_IS_PRIVATE | PW_PHP_AST_IS_PROTECTED))) return true;
  return scope && (descends(scope, member->owner) || descends(member->owner, scope));
}

static pw_php_value instance_leaf(pw_php *php, pw_php_value value, void *context) {
  pw_php_value name = context;
  if (!(value->types & PW_TYPE_OBJECT)) return pw_php_false;
  pw_php_text text = pw_php_bytes(php, name);
  if (value->kind == PW_PAGE_OBJECT && text.bytes) {
    pw_php_class *class = pw_php_object_of(value)->class;
    const pw_php_symbol *symbol = pw_php_intern_folded(php, text.bytes, text.size);
    if (pw_php_member_of(php, class, PW_PHP_MEMBER_ANCESTOR, symbol)) return pw_php_true;
    const pw_php_cell *declared = pw_php_find_named(php, symbol, PW_PHP_SPACE_CLASS);
    bool is_declared = declared && declared->value->kind == PW_PAGE_DECLARATION;
    if (is_declared || !class->has_unknown_parent)
      return pw_php_bool(is_declared && descends(class, declared->value->pointer));
  }
  return pw_php_from_condition(php, pw_php_atom(php, PW_TEST_INSTANCE, value, name, 0));
}

pw_php_condition pw_php_instance_of(pw_php *php, pw_php_value value, pw_php_value class_name) {
  if (class_name->kind == PW_PAGE_DECLARATION)
    class_name = ((pw_php_class *)class_name->pointer)->name;
  if (class_name->flags & PW_PAGE_OBJECTS)
    class_name = pw_php_unknown(php, PW_SOURCE_COMPUTED, "a class", PW_TYPE_STRING);
  return pw_php_truth(php, pw_php_map_choice(php, value, instance_leaf, (void *)class_name));
}
