#include "output/check/session.h"

#include "output/check/explain.h"
#include "output/check/request.h"
#include "output/decide/confidence.h"
#include "page/session.h"

#include <string.h>

static pw_html_state state_after(const char *markup) {
  pw_html_state state = {0};
  pw_html_token token = {0};
  while (*markup) pw_html_step(&state, *markup++, &token);
  return state;
}

/* A place has one flow for each key and confidence. */
static uint64_t key_of(const pw_check_finding *suspect, const char *key) {
  return pw_hash_mix(pw_check_finding_key(suspect), pw_hash_bytes(key, strlen(key)));
}

/* Whether a request can get here with the attack harmful. If so the flow is filled in. */
static bool trace(pw_checker *checker, const pw_decider_attack *attack,
                  pw_check_session_flow *flow) {
  pw_check_finding *finding = &flow->finding;
  pw_decider *decider = &checker->decider;
  pw_arena *arena = &checker->findings->arena;
  pw_sink_exploit exploit;
  finding->confidence = attack->path->confidence;
  if (!finding->base.place.file || pw_map_find(&checker->reported, key_of(finding, flow->key)) ||
      !pw_sink_find_exploit(attack->state, &attack->path->taint, &exploit) ||
      !pw_checker_is_feasible(checker, finding, PW_CHECK_EMPTY_PATH, PW_BDD_TRUE, attack))
    return false;
  if (pw_check_finding_is_sure(finding))
    finding->confidence =
        pw_decider_confidence(decider, checker->page->sources,
                              checker->print ? checker->print->print.file : PW_PAGE_NOWHERE);
  if (pw_map_find(&checker->reported, key_of(finding, flow->key))) return false;
  pw_map_at(&checker->reported, key_of(finding, flow->key));
  if (finding->confidence.function)
    finding->confidence.function = pw_arena_format(arena, "%s", finding->confidence.function);
  flow->key = pw_arena_format(arena, "%s", flow->key);
  flow->state = *attack->state;
  flow->taint = pw_taint_along(&checker->rules, attack->path, decider->constraints.items,
                               decider->constraints.count, NULL);
  pw_text sink = {0};
  pw_sink_describe(attack->state, &sink);
  finding->sink.description = pw_arena_copy(arena, sink.bytes, sink.size);
  pw_text_free(&sink);
  pw_check_explain_taint(attack->path, checker->page->sources, arena, finding);
  finding->request.entry = checker->page->entry;
  finding->condition = pw_check_explain_condition(decider, checker->page->sources, arena);
  pw_check_make_request(decider, exploit.marker, arena, finding);
  return true;
}

/* Where a value will be printed is not known yet, so it is tried in each of these. */
void pw_check_session_store(pw_check_xss *xss, pw_checker *checker, const pw_markup_item *item) {
  static const char *const places[] = {"", "<a title=\"", "<a title='", "<a href=\""};
  const pw_page_node *store = item->node, *value = store->unknown.arguments[0];
  pw_page_constant key;
  if (!pw_page_constant_argument(store, 1, &key)) return;
  pw_taint_paths paths = pw_check_xss_paths(xss, checker, value);
  size_t undecided = checker->findings->undecided.count;
  for (size_t i = 0; i < PW_COUNT(places) * paths.count; i++) {
    pw_html_state state = state_after(places[i / paths.count]);
    pw_check_session_flow flow = {key.bytes, .may_be_array = value->types & PW_TYPE_ARRAY};
    flow.finding.base = (pw_finding){"a store", .place = {checker->page->entry, 1}};
    const pw_taint_path *path = &paths.items[i % paths.count];
    for (uint32_t step = path->count; step--;) {
      const pw_page_node *node = path->steps[step].value;
      if (node->kind == PW_PAGE_UNKNOWN && node->unknown.file != PW_PAGE_NOWHERE)
        flow.finding.base.place =
            pw_page_place_at(checker->page->sources, node->unknown.file, node->unknown.line);
    }
    if (trace(checker, &(pw_decider_attack){path, &state}, &flow))
      PW_PUSH(checker->findings->stores, flow);
  }
  /* It prints nothing, so it is no suspect of its own. */
  checker->findings->undecided.count = undecided;
}

/* The subscripts by which the path starts from the session. */
static void find_key(const pw_taint_path *path, pw_text *key) {
  pw_text_clear(key);
  for (uint32_t i = path->count - 1; i-- && pw_page_is_step(path->steps[i].value, PW_STEP_ELEMENT);)
    pw_page_extend_session_key(key, pw_page_argument(path->steps[i].value, 1));
}

void pw_check_session_load(pw_check_xss *xss, pw_checker *checker, const pw_markup_item *item) {
  pw_html_state state = pw_markup_state(&checker->markup, item->name);
  pw_taint bound = pw_taint_upper_bound(checker->rules.policy, item->node);
  pw_sink_exploit exploit;
  if (pw_taint_is_widening(item->node) || !pw_sink_find_exploit(&state, &bound, &exploit)) return;
  pw_taint_paths paths = pw_check_xss_paths(xss, checker, item->node);
  pw_text key = {0};
  for (size_t i = 0; i < paths.count; i++) {
    find_key(&paths.items[i], &key);
    pw_check_session_flow flow = {key.bytes, .finding = pw_check_xss_suspect(checker, item->node)};
    if (key.size && trace(checker, &(pw_decider_attack){&paths.items[i], &state}, &flow))
      PW_PUSH(checker->findings->loads, flow);
  }
  pw_text_free(&key);
}

static bool leads_to(const pw_check_session_flow *store, const pw_check_session_flow *load) {
  return store->may_be_array ? !strncmp(store->key, load->key, strlen(store->key))
                             : !strcmp(store->key, load->key);
}

/* The store's remarks, and then the load's. */
static void join_remarks(const pw_check_session_flow *store, pw_arena *arena, pw_finding *into) {
  const pw_finding *first = &store->finding.base;
  pw_remark *all = pw_arena_new(arena, first->remark_count + into->remark_count, sizeof *all);
  memcpy(all, first->remarks, first->remark_count * sizeof *all);
  memcpy(all + first->remark_count, into->remarks, into->remark_count * sizeof *all);
  all[first->remark_count - 1].text = pw_arena_format(
      arena, "left in the session by a request for %s", store->finding.request.entry);
  into->remarks = all;
  into->remark_count += first->remark_count;
}

/* A printed character must have got through both halves. */
static bool join(const pw_check_session_flow *store, const pw_check_session_flow *load,
                 pw_check_findings *all) {
  pw_taint taint = load->taint;
  taint.entities = (taint.entities & (store->taint.raw | store->taint.entities)) |
                   (taint.raw & store->taint.entities);
  taint.slashed = (taint.slashed & store->taint.raw) | (taint.raw & store->taint.slashed);
  taint.raw &= store->taint.raw;
  taint.has_fixed_start |= store->taint.has_fixed_start;
  taint.is_own_host = store->taint.is_own_host;
  taint.is_safe_url |= store->taint.is_safe_url;
  taint.is_safe_script |= store->taint.is_safe_script;
  taint.is_safe_style |= store->taint.is_safe_style;
  pw_sink_exploit exploit;
  if (!pw_sink_find_exploit(&load->state, &taint, &exploit)) return false;
  pw_check_finding finding = load->finding;
  if (pw_check_finding_is_sure(&finding)) finding.confidence = store->finding.confidence;
  finding.base.message =
      pw_arena_format(&all->arena, "%s is kept in %s, which is printed in %s, where it can %s",
                      store->finding.base.remarks[0].text, finding.base.remarks[0].text,
                      finding.sink.description, exploit.ability);
  join_remarks(store, &all->arena, &finding.base);
  PW_PUSH(all->decided, finding);
  return true;
}

void pw_check_session_join(pw_check_findings *all) {
  for (size_t i = 0; i < all->loads.count; i++) {
    bool is_joined = false;
    for (int is_sure = 1; is_sure >= 0; is_sure--)
      for (size_t j = 0; !is_joined && j < all->stores.count; j++)
        is_joined = pw_check_finding_is_sure(&all->stores.items[j].finding) == is_sure &&
                    leads_to(&all->stores.items[j], &all->loads.items[i]) &&
                    join(&all->stores.items[j], &all->loads.items[i], all);
  }
}
