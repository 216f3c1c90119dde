#include "regex/syntax/resolve.h"

#include <string.h>

/* A node, and those around it. */
typedef struct scope {
  const pw_regex_node *node;
  const struct scope *outer;
} scope;

static bool is_lookaround(const pw_regex_node *node) {
  return node->kind == PW_REGEX_LOOKAHEAD || node->kind == PW_REGEX_LOOKBEHIND;
}

static bool is_lookbehind(const pw_regex_node *node) { return node->kind == PW_REGEX_LOOKBEHIND; }

static bool is_capture(const pw_regex_node *node) { return node->kind == PW_REGEX_CAPTURE; }

static bool commits(const pw_regex_node *node) {
  return is_lookaround(node) || node->kind == PW_REGEX_ATOMIC ||
         (node->kind == PW_REGEX_REPEAT && node->greed == PW_REGEX_POSSESSIVE);
}

static bool is_inside(const scope *outer, bool (*fits)(const pw_regex_node *)) {
  while (outer && !fits(outer->node)) outer = outer->outer;
  return outer;
}

static bool is_inside_negated_test(const scope *inner) {
  for (; inner && inner->outer; inner = inner->outer)
    if (inner->node->is_negated && inner->outer->node->kind == PW_REGEX_CONDITIONAL) return true;
  return false;
}

static bool is_inside_own_group(const scope *outer, const pw_regex_node *reference) {
  for (; outer; outer = outer->outer)
    for (size_t i = 0; outer->node->kind == PW_REGEX_CAPTURE && i < reference->group_count; i++)
      if (outer->node->group == reference->groups[i]) return true;
  return false;
}

/* When PCRE2 passes over a group to see how a pattern starts, it takes the second alternative for
 * what follows the group. */
static bool misleads_about_start(const pw_regex_node *group) {
  while (group->child && group->kind != PW_REGEX_ALTERNATION) group = group->child;
  const pw_regex_node *second = group->child ? group->child->next : NULL;
  return second && second->child && second->child->kind != PW_REGEX_CHARACTER;
}

static bool find_groups(pw_arena *arena, const pw_regex_syntax *syntax, pw_regex_node *node) {
  if (!node->name) {
    node->groups = &node->group, node->group_count = 1;
    return node->group < syntax->group_count && (node->group || node->kind == PW_REGEX_CALL);
  }
  for (const pw_regex_name *name = syntax->names; name; name = name->next)
    node->group_count += !strcmp(name->text, node->name);
  if (!node->group_count) return false;
  uint32_t *next = pw_arena_new(arena, node->group_count, sizeof *next);
  node->groups = next;
  for (const pw_regex_name *name = syntax->names; name; name = name->next)
    if (!strcmp(name->text, node->name)) *next++ = name->group;
  return true;
}

static const char *resolve_node(pw_arena *arena, const pw_regex_syntax *syntax, pw_regex_node *node,
                                const scope *outer) {
  bool has_calls = pw_regex_syntax_has(syntax, PW_REGEX_CALL);
  switch (node->kind) {
  case PW_REGEX_REFERENCE:
  case PW_REGEX_IS_SET:
  case PW_REGEX_CALL:
    if (!find_groups(arena, syntax, node)) return "a reference to no group, or an unknown test";
    /* Older versions make such a group atomic. */
    if (node->kind == PW_REGEX_REFERENCE && syntax->options.version < PW_REGEX_VERSION(10, 36) &&
        is_inside_own_group(outer, node))
      return "a reference inside its own group";
    return NULL;
  case PW_REGEX_CAPTURE:
    if (syntax->options.version < PW_REGEX_PCRE2 && is_inside_negated_test(outer))
      return "a group in a negated test";
    /* What such a group captures in a call may outlast the call. */
    return has_calls && pw_regex_has_early_calls(syntax->options) && is_inside(outer, is_capture)
               ? "a group in another, beside a call"
               : NULL;
  case PW_REGEX_CONDITIONAL:
    /* PCRE takes the whole pattern to be anchored if the only alternative is. */
    if (syntax->options.version < PW_REGEX_PCRE2 && !node->child->next->next->child &&
        node->child->next->child && node->child->next->child->kind == PW_REGEX_ANCHOR)
      return "a conditional that starts with an anchor";
    return is_inside(outer, is_lookbehind) ? "a conditional in a lookbehind" : NULL;
  case PW_REGEX_REPEAT:
    return !node->most && misleads_about_start(node->child)
               ? "a group of alternatives that is repeated no times"
               : NULL;
  case PW_REGEX_KEEP:
    return has_calls || is_inside(outer, is_lookaround) ? "\\K in a lookaround or beside a call"
                                                        : NULL;
  case PW_REGEX_PRUNE:
  case PW_REGEX_SKIP:
    return has_calls || is_inside(outer, commits) || syntax->options.flags & PW_REGEX_FIRSTLINE
               ? "a verb in a lookaround or an atomic group, or beside a call or FIRSTLINE"
               : NULL;
  default: return NULL;
  }
}

static const char *resolve_tree(pw_arena *arena, const pw_regex_syntax *syntax, pw_regex_node *node,
                                const scope *outer) {
  const char *refusal = resolve_node(arena, syntax, node, outer);
  for (pw_regex_node *child = node->child; child && !refusal; child = child->next)
    refusal = resolve_tree(arena, syntax, child, &(scope){node, outer});
  return refusal;
}

const char *pw_regex_resolve(pw_arena *arena, pw_regex_syntax *syntax) {
  pw_regex_options options = syntax->options;
  if (options.flags & PW_REGEX_FIRSTLINE && options.version >= PW_REGEX_PCRE2 &&
      options.version < PW_REGEX_VERSION(10, 43))
    return "FIRSTLINE, which this version gets wrong in anchored matches";
  return resolve_tree(arena, syntax, syntax->root, NULL);
}
