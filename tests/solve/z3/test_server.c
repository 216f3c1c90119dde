/* Whatever a request does to the server, it costs only its own answer. */
#include "base/system.h"
#include "solve/z3/server.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

enum { MEBIBYTE = 1 << 20, PATIENCE_SECONDS = 600 };

static void *start_counting(void) { return pw_memory_new(1, sizeof(int)); }

/* Unless it is told otherwise, it echoes the request with how many it has had. */
static void obey(void *state, const pw_text *request, pw_text *reply) {
  const char *order = pw_text_string(request);
  if (!strcmp(order, "crash")) abort();
  pw_text hoard = {0};
  while (!strcmp(order, "grow") && hoard.size < 512 * MEBIBYTE) pw_text_append(&hoard, order, 4);
  while (hoard.size || !strcmp(order, "stall")) pause();
  pw_text_format(reply, "%s %d", order, ++*(int *)state);
}

/* Fails the test unless this is the reply, or for NULL there is none. */
static void expect(pw_server *server, const char *order, pw_budget budget, const char *expected) {
  pw_text request = {0}, reply = {0};
  pw_text_add(&request, order);
  assert_int_equal(pw_server_ask(server, &request, &budget, &reply), expected != NULL);
  if (expected) assert_string_equal(reply.bytes, expected);
  pw_text_free(&request);
  pw_text_free(&reply);
}

static pw_budget plenty(void) { return pw_budget_start(PATIENCE_SECONDS, 0); }

static void expect_no_process(void) {
  pw_system_processes children = pw_system_children();
  assert_int_equal(children.count, 0);
  PW_RELEASE(children);
}

static void survive(const char *order, double seconds, size_t memory) {
  pw_server server = {.prepare = start_counting, .answer = obey};
  expect(&server, "a", plenty(), "a 1");
  expect(&server, "b", plenty(), "b 2");
  pw_budget patience = plenty();
  expect(&server, order, pw_budget_start(seconds, memory), NULL);
  assert_true(pw_budget_left(&patience) > 0);
  expect_no_process();
  expect(&server, "c", plenty(), "c 1");
  pw_server_stop(&server);
  expect_no_process();
}

TEST(a_request_that_never_ends_is_killed) { survive("stall", 0.5, 0); }

TEST(a_crash_is_no_answer) { survive("crash", PATIENCE_SECONDS, 0); }

TEST(the_servers_memory_counts_as_ours) {
  survive("grow", PATIENCE_SECONDS, pw_system_resident_memory() + 16 * MEBIBYTE);
}

TEST(messages_may_be_larger_than_the_socket_holds) {
  pw_server server = {.prepare = start_counting, .answer = obey};
  pw_text order = {0}, echo = {0};
  for (unsigned i = 0; order.size < 2 * MEBIBYTE; i++) pw_text_format(&order, "%u,", i);
  pw_text_format(&echo, "%s 1", order.bytes);
  expect(&server, order.bytes, plenty(), echo.bytes);
  pw_server_stop(&server);
  pw_text_free(&order);
  pw_text_free(&echo);
}

static void *ask_once(void *server) {
  pw_budget budget = plenty();
  pw_text reply = {0};
  pw_server_ask(server, &(pw_text){0}, &budget, &reply);
  return reply.bytes;
}

TEST(a_server_may_pass_to_another_thread) {
  pw_server server = {.prepare = start_counting, .answer = obey};
  pthread_t thread;
  void *reply = NULL;
  assert_int_equal(pthread_create(&thread, NULL, ask_once, &server), 0);
  pthread_join(thread, &reply);
  assert_string_equal(reply, " 1");
  free(reply);
  expect(&server, "a", plenty(), "a 1");
  pw_server_stop(&server);
  expect_no_process();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_request_that_never_ends_is_killed),
      cmocka_unit_test(a_crash_is_no_answer),
      cmocka_unit_test(the_servers_memory_counts_as_ours),
      cmocka_unit_test(messages_may_be_larger_than_the_socket_holds),
      cmocka_unit_test(a_server_may_pass_to_another_thread),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
