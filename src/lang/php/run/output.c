/* Printing, output buffers and the end of the page. A buffer is only a mark in what has been
 * printed, so a page that ends while it is open needs nothing more. */
#include "lang/php/run/evaluate.h"

static const pw_page_node end_of_page = {.kind = PW_PAGE_EXIT,
                                         .types = PW_TYPE_STRING,
                                         .always_exits = true,
                                         .hash = 9,
                                         .flags = PW_PAGE_EXITS | PW_PAGE_VARIES | PW_PHP_SYMBOLIC};

static void append(pw_php *php, pw_php_value string) {
  pw_php_set(php, &php->world->out, pw_php_extend(php, php->world->out.value, string));
}

void pw_php_echo(pw_php *php, pw_php_value value) {
  if (!pw_php_alive(php)) return;
  if (value->kind != PW_PAGE_UNKNOWN) value = pw_php_to_string(php, value);
  if (value->flags & PW_PHP_SYMBOLIC) {
    const pw_php_frame *frame = php->frame;
    pw_page_node *print =
        pw_php_new_node(php, PW_PAGE_PRINT, PW_TYPE_STRING, PW_PHP_NODE_SIZE(print));
    print->flags = value->flags;
    print->newest = value->newest;
    print->size = value->size;
    print->hash = pw_hash_mix(value->hash, (uint64_t)frame->unit->index << 32 | php->line);
    print->print.body = value;
    print->print.file = frame->unit->index;
    print->print.line = php->line;
    value = print;
  }
  append(php, value);
}

void pw_php_print_unknown(pw_php *php, pw_php_value like) {
  if (pw_php_alive(php)) append(php, pw_php_any_of(php, like, PW_TYPE_STRING));
}

void pw_php_end_page(pw_php *php) {
  if (!pw_php_alive(php)) return;
  append(php, &end_of_page);
  php->status = PW_PHP_EXITED;
}

void pw_php_give_up(pw_php *php, const char *why) {
  if (!php->is_cut || !php->has_said_cut)
    pw_php_add_note(php, php->is_cut ? PW_NOTE_WIDENED : PW_NOTE_ABANDONED, why);
  php->has_said_cut = php->is_cut;
  pw_php_print_unknown(php, pw_php_null);
  pw_php_end_page(php);
}

/* The ways through `printed` that end the page, or those that do not; NULL if there are none. */
static pw_php_value ways(pw_php *php, pw_php_value printed, bool that_exit) {
  if (!(printed->flags & PW_PAGE_EXITS)) return that_exit ? NULL : printed;
  if (printed->always_exits) return that_exit ? printed : NULL;
  if (!that_exit && !printed->prints_otherwise) return pw_php_empty_string;
  uint64_t key = pw_php_key(printed, 'x' + that_exit);
  pw_php_value found = pw_php_table_get(&php->world->derived, key);
  if (found) return found == pw_php_null ? NULL : found;
  php->world->effort++;
  if (printed->kind == PW_PAGE_CHOICE) {
    pw_php_value then = ways(php, printed->choice.then, that_exit),
                 otherwise = ways(php, printed->choice.otherwise, that_exit);
    found = then && otherwise ? pw_php_choice(php, printed->choice.condition, then, otherwise)
            : then            ? then
                              : otherwise;
  } else if (printed->kind == PW_PAGE_CONCAT) {
    pw_php_value left = ways(php, printed->concat.left, false),
                 right = ways(php, printed->concat.right, that_exit);
    found = left && right ? pw_php_extend(php, left, right) : NULL;
    if (that_exit) found = pw_php_one_of(php, ways(php, printed->concat.left, true), found);
  } else {
    pw_php_value passed = ways(php, printed->group.body, false);
    found = passed ? pw_php_group(php, printed->kind, passed, printed->group.first_local) : NULL;
    if (printed->kind == PW_PAGE_REPEAT && !found) found = pw_php_empty_string;
    pw_php_value ended = that_exit ? ways(php, printed->group.body, true) : NULL;
    if (ended) ended = pw_php_group(php, PW_PAGE_SCOPE, ended, printed->group.first_local);
    if (that_exit)
      found = ended && printed->kind == PW_PAGE_REPEAT ? pw_php_extend(php, found, ended) : ended;
  }
  pw_php_remember(php, &php->world->derived, key, found ? found : pw_php_null);
  return found;
}

static pw_php_value without_exits(pw_php *php, pw_php_value printed) {
  pw_php_value passed = ways(php, printed, false);
  return passed ? passed : pw_php_empty_string;
}

enum { GIVES = 1, DISCARDS = 2, CLOSES = 4, FLUSHES = 8, MEASURES = 16 };

/* Takes back what was printed since the buffer began, but for pages that have ended meanwhile. */
static void take_back(pw_php *php, pw_php_value start, pw_php_value content) {
  pw_php_value ended = content ? ways(php, content, true) : NULL;
  if (ended)
    start = pw_php_extend(php, start,
                          pw_php_fork(php, pw_php_new_condition(php), ended, pw_php_empty_string));
  if (!content) start = php->world->out.value;
  if (!content)
    pw_php_add_note(php, PW_NOTE_WIDENED, "an output buffer that began inside a branch");
  pw_php_set(php, &php->world->out,
             content ? start
                     : pw_php_fork(php, pw_php_maybe, start,
                                   pw_php_any_of(php, pw_php_null, PW_TYPE_STRING)));
}

static pw_php_value use_buffer(pw_php *php, pw_php_value depth, void *context) {
  unsigned action = *(const unsigned *)context;
  pw_php_world *world = php->world;
  if (depth->kind != PW_PAGE_INTEGER)
    return pw_php_any_of(php, pw_php_null, PW_TYPE_STRING | PW_TYPE_BOOL);
  if (!depth->integer) return pw_php_false;
  pw_php_cell *mark = &world->buffers[depth->integer - 1],
              *handler = &world->buffer_handlers[depth->integer - 1];
  pw_php_value start = pw_php_refine(php, mark->value),
               callback = pw_php_refine(php, pw_php_get(php, handler));
  bool is_handled =
      action & FLUSHES && callback->types & (PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_OBJECT);
  pw_php_value text = pw_php_true;
  if (action & (GIVES | DISCARDS | MEASURES) || is_handled) {
    if (mark->logged < php->recording) pw_php_spoil(php);
    start = pw_php_only(php, start, PW_TYPE_STRING);
    pw_php_value content = start ? pw_php_suffix(php, world->out.value, start) : NULL;
    text = content ? without_exits(php, content)
                   : pw_php_any_of(php, without_exits(php, world->out.value), PW_TYPE_STRING);
    if (action & DISCARDS || (is_handled && content)) take_back(php, start, content);
    if (is_handled && content) {
      pw_php_value handled =
          pw_php_invoke(php, callback, (pw_php_value[]){text, pw_php_int(php, 9)}, 2);
      pw_php_echo(php,
                  pw_php_choice(php, pw_php_has_type(php, handled, PW_TYPE_STRING), handled, text));
    }
  }
  if (action & (CLOSES | DISCARDS | FLUSHES))
    pw_php_set(php, mark, action & CLOSES ? pw_php_null : world->out.value);
  if (action & CLOSES) {
    pw_php_set(php, handler, pw_php_null);
    pw_php_set(php, &world->buffer_depth, pw_php_int(php, depth->integer - 1));
  }
  if (action & MEASURES)
    return pw_php_is_text(text) ? pw_php_int(php, text->size)
                                : pw_php_derive(php, "strlen", &text, 1, PW_TYPE_INT, NULL);
  return action & GIVES ? text : pw_php_true;
}

static pw_php_value act_on_buffer(pw_php *php, unsigned action) {
  return pw_php_split(php, pw_php_get(php, &php->world->buffer_depth), use_buffer, &action);
}

static void run_shutdown(pw_php *php) {
  pw_php_world *world = php->world;
  if (php->is_ending) return;
  php->is_ending = true;
  uint32_t catchers = php->catchers;
  php->catchers = 0;
  /* One may register another. */
  for (pw_php_entry entry = {0};
       !php->is_cut &&
       pw_php_array_next(php, pw_php_to_array(php, pw_php_get(php, &world->shutdown)), &entry);) {
    pw_php_value call = pw_php_to_array(php, entry.value);
    pw_php_value both[] = {pw_php_array_get(php, call, pw_php_int(php, 0)),
                           pw_php_array_get(php, call, pw_php_int(php, 1))};
    pw_php_invoke_if(php, entry.present, pw_php_c_string(php, "call_user_func_array"), both, 2);
  }
  pw_php_destroy_all(php);
  bool has_handlers = false;
  for (unsigned i = 0; i < PW_PHP_MAX_BUFFERS; i++)
    has_handlers |= world->buffer_handlers[i].value != pw_php_null;
  for (unsigned i = 0;
       has_handlers && i < PW_PHP_MAX_BUFFERS && world->buffer_depth.value != pw_php_int(php, 0);
       i++)
    act_on_buffer(php, FLUSHES | CLOSES);
  php->catchers = catchers;
  php->is_ending = false;
}

void pw_php_exit(pw_php *php) {
  if (pw_php_alive(php)) run_shutdown(php);
  pw_php_end_page(php);
}

pw_php_value pw_php_finish_page(pw_php *php) {
  if (pw_php_alive(php)) run_shutdown(php);
  return php->world->out.value;
}

static pw_php_value start_at(pw_php *php, pw_php_value depth, void *handler) {
  pw_php_world *world = php->world;
  if (depth->kind != PW_PAGE_INTEGER || depth->integer >= PW_PHP_MAX_BUFFERS) return pw_php_false;
  pw_php_set(php, &world->buffers[depth->integer], world->out.value);
  pw_php_set(php, &world->buffer_handlers[depth->integer], handler);
  pw_php_set(php, &world->buffer_depth, pw_php_int(php, depth->integer + 1));
  return pw_php_true;
}

/* A built-in handler only encodes the page for its journey. */
static pw_php_value ob_start(pw_php_call *call) {
  pw_php_value handler = call->count ? call->arguments[0] : pw_php_null;
  pw_php_text name = pw_php_bytes(call->php, handler);
  if (name.bytes && !strstr(name.bytes, "::") &&
      pw_php_declared_function(call->php, pw_php_intern_folded(call->php, name.bytes, name.size)) ==
          pw_php_absent)
    handler = pw_php_null;
  return pw_php_split(call->php, pw_php_get(call->php, &call->php->world->buffer_depth), start_at,
                      (void *)handler);
}

static pw_php_value ob_action(pw_php_call *call) {
  return act_on_buffer(call->php, (unsigned)call->builtin->variant);
}
static pw_php_value ob_get_level(pw_php_call *call) {
  return pw_php_get(call->php, &call->php->world->buffer_depth);
}

const pw_php_builtin pw_php_output_builtins[] = {
    {.name = "ob_start", .function = ob_start, .split = 1},
    {.name = "ob_get_contents", .function = ob_action, .variant = GIVES},
    {.name = "ob_get_length", .function = ob_action, .variant = MEASURES},
    {.name = "ob_get_clean", .function = ob_action, .variant = GIVES | DISCARDS | CLOSES},
    {.name = "ob_get_flush", .function = ob_action, .variant = GIVES | FLUSHES | CLOSES},
    {.name = "ob_clean", .function = ob_action, .variant = DISCARDS},
    {.name = "ob_flush", .function = ob_action, .variant = FLUSHES},
    {.name = "ob_end_clean", .function = ob_action, .variant = DISCARDS | CLOSES},
    {.name = "ob_end_flush", .function = ob_action, .variant = FLUSHES | CLOSES},
    {.name = "ob_get_level", .function = ob_get_level},
    {.name = "ob_get_status", .types = PW_TYPE_ARRAY, .source = PW_SOURCE_ENVIRONMENT},
    {.name = "ob_list_handlers", .types = PW_TYPE_ARRAY, .source = PW_SOURCE_ENVIRONMENT},
    {.name = "ob_implicit_flush", .types = PW_TYPE_NULL},
    {.name = "flush", .types = PW_TYPE_NULL},
    {0}};
