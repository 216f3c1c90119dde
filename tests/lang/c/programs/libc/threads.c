/* Threads, signals and timers, with results that no schedule changes. Each row is one line. */
#include "row.h"

#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <threads.h>

int __cxa_thread_atexit_impl(void (*destroy)(void *), void *object, void *library);
extern void *__dso_handle;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spin;
static pthread_barrier_t barrier;
static pthread_key_t key;
static sem_t semaphore;
static mtx_t c11_mutex;
static cnd_t c11_changed;
static long slot, total;
static atomic_int flag;
static _Thread_local struct { int first, second[2]; } own = {5, {6, 7}};
static sigjmp_buf back;
static const struct timespec past = {1}, moment = {0, 1000000};

static long run_and_join(void *(*function)(void *), void *argument) {
  pthread_t thread;
  void *result;
  int error = pthread_create(&thread, NULL, function, argument);
  see(pthread_join(thread, &result)), see(error);
  return (long)result;
}

static void run_many(void *(*function)(void *)) {
  pthread_t threads[3];
  for (long i = 0; i < 3; i++) pthread_create(&threads[i], NULL, function, (void *)i);
  for (int i = 3; i--;) pthread_join(threads[i], NULL);
  see(total);
}

static void *produce(void *unused) {
  for (long i = 1; i <= 20; i++) {
    pthread_mutex_lock(&mutex);
    while (slot) pthread_cond_wait(&changed, &mutex);
    slot = i;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&mutex);
  }
  return NULL;
}

static void consume(void) {
  for (int i = 0; i < 20; i++) {
    pthread_mutex_lock(&mutex);
    while (!slot) pthread_cond_wait(&changed, &mutex);
    see(slot), slot = 0;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
  }
}

/* Its locals, its array of open size and its jump buffer must all survive being moved. */
static long descend(long depth) {
  long mine[depth + 1];
  jmp_buf here;
  mine[depth] = depth;
  if (setjmp(here)) return mine[depth] + (depth ? descend(depth - 1) : 0);
  for (int i = 1; i < 3; i++) {
    char brief[i];
    brief[0] = 1, sched_yield(), mine[depth] += brief[0];
  }
  longjmp(here, 1);
}

static void *add_deeply(void *number) {
  long sum = descend((long)number + 1);
  pthread_rwlock_wrlock(&shared), sched_yield(), total += sum, pthread_rwlock_unlock(&shared);
  return NULL;
}

static void *meet(void *number) {
  for (int round = 0; round < 2; round++) {
    int is_last = pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD;
    pthread_spin_lock(&spin), total += is_last, pthread_spin_unlock(&spin);
  }
  return NULL;
}

static void *use_own(void *unused) { return errno = 3, (void *)(long)(own.first++ + own.second[1]++); }
static void *try_mutex(void *unused) { return (void *)(long)pthread_mutex_trylock(&mutex); }
static void *post(void *unused) { return usleep(100), sem_post(&semaphore), NULL; }
static void *raise_flag(void *unused) { return atomic_store(&flag, 1), NULL; }
static void *identify(void *first) { return (void *)(long)pthread_equal(pthread_self(), (pthread_t)first); }
static void see_argument(void *text) { see_text(text); }
static void *keep(void *text) { return __cxa_thread_atexit_impl(see_argument, "object", &__dso_handle), pthread_setspecific(key, text), pthread_getspecific(key); }

/* The macros call __pthread_register_cancel(), __pthread_unregister_cancel() and __pthread_unwind_next(). */
static void *leave(void *result) {
  pthread_cleanup_push(see_argument, "outer");
  pthread_cleanup_push(see_argument, "popped");
  pthread_cleanup_pop(1);
  if (result) pthread_exit(result);
  for (sem_post(&semaphore);; pthread_testcancel()) sleep(1);
  pthread_cleanup_pop(0);
}

static int c11_work(void *text) {
  mtx_lock(&c11_mutex), slot = 1, cnd_signal(&c11_changed), cnd_broadcast(&c11_changed), mtx_unlock(&c11_mutex);
  thrd_yield(), tss_set(key, text), thrd_exit(tss_get(key) == text);
}

static int c11_nothing(void *unused) { return 0; }
static void once(void) { see(1); }

static volatile sig_atomic_t caught;
static void catch(int number) { caught = number; }
static void catch_and_jump(int number) { siglongjmp(back, number); }
static void catch_with_info(int number, siginfo_t *info, void *context) { see(info->si_signo); }
static void *await_signal(void *set) { int number; return sigwait(set, &number), (void *)(long)number; }

static void run_row(int row) {
  pthread_t t;
  thrd_t c11;
  pthread_attr_t how;
  pthread_mutexattr_t kind;
  pthread_condattr_t clock;
  pthread_rwlockattr_t preference;
  pthread_barrierattr_t sharing;
  struct sigaction action = {0};
  sigset_t set, old;
  struct timespec left;
  timer_t timer;
  void *p;
  size_t size;
  int a = 0;
  sigemptyset(&set), sigaddset(&set, SIGUSR1);
  switch (row) {
  /* Threads. */
  VALID(pthread_create(&t, NULL, produce, NULL), consume(), see(pthread_join(t, NULL)), see(pthread_cond_destroy(&changed)), see(pthread_join(pthread_self(), NULL)))
  VALID(run_many(add_deeply), run_many(add_deeply))
  VALID(see(pthread_barrier_init(&barrier, NULL, 3)), pthread_spin_init(&spin, 0), run_many(meet), see(pthread_barrier_destroy(&barrier)), see(pthread_spin_trylock(&spin)), see(pthread_spin_trylock(&spin)), pthread_spin_destroy(&spin))
  VALID(own.first = 1, see(run_and_join(use_own, NULL)), see(run_and_join(use_own, NULL)), see(own.first), see(own.second[1]), see(run_and_join(identify, (void *)pthread_self())))
  VALID(pthread_create(&t, NULL, raise_flag, NULL), see(pthread_detach(t)); while (!atomic_load(&flag)) continue)
  VALID(see(pthread_key_create(&key, see_argument)), pthread_setspecific(key, "first"), see_text((char *)run_and_join(keep, "second")), see_text(pthread_getspecific(key)), see(pthread_key_delete(key)), see(pthread_key_delete(key)))
  VALID(see(run_and_join(leave, (void *)7)))
  VALID(sem_init(&semaphore, 0, 0), pthread_create(&t, NULL, leave, NULL), sem_wait(&semaphore), see(pthread_tryjoin_np(t, &p)), see(pthread_timedjoin_np(t, &p, &past)), a = pthread_cancel(t), pthread_join(t, &p), see(a), see(p == PTHREAD_CANCELED))
  VALID(see(pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &a)), see(a), see(pthread_setcanceltype(9, &a)), see(pthread_atfork(NULL, NULL, NULL)))
  VALID(char name[16]; see(pthread_setname_np(pthread_self(), "name")), see(pthread_getname_np(pthread_self(), name, 16)), see_text(name), see(pthread_setname_np(pthread_self(), "a name that is too long")))
  VALID(struct sched_param priority; see(pthread_getschedparam(pthread_self(), &a, &priority)), see(priority.sched_priority), see(pthread_setschedparam(pthread_self(), a, &priority)))
  INVALID(pthread_create(&t, NULL, (void *(*)(void *))see_argument, freed()), pthread_join(t, NULL))

  /* Attributes. */
  VALID(pthread_attr_init(&how), see(pthread_attr_setdetachstate(&how, 1)), pthread_attr_getdetachstate(&how, &a), see(a), see(pthread_attr_setstacksize(&how, 1)), pthread_attr_setstacksize(&how, 1 << 20), pthread_attr_getstacksize(&how, &size), see(size))
  VALID(pthread_attr_init(&how), see(pthread_attr_setguardsize(&how, 1)), pthread_attr_getguardsize(&how, &size), see(size), see(pthread_attr_setscope(&how, 0)), see(pthread_attr_setinheritsched(&how, 1)), see(pthread_attr_setschedpolicy(&how, 0)), see(pthread_attr_destroy(&how)))
  VALID(pthread_condattr_init(&clock), see(pthread_condattr_setclock(&clock, CLOCK_MONOTONIC)), see(pthread_condattr_setpshared(&clock, 0)), pthread_condattr_getclock(&clock, &a), see(a), see(pthread_cond_init(&changed, &clock)), pthread_condattr_destroy(&clock))
  VALID(see(pthread_rwlockattr_init(&preference)), see(pthread_rwlockattr_setpshared(&preference, 2)), see(pthread_rwlockattr_setkind_np(&preference, 0)), see(pthread_rwlockattr_destroy(&preference)))
  VALID(see(pthread_barrierattr_init(&sharing)), see(pthread_barrierattr_setpshared(&sharing, 0)), see(pthread_barrierattr_destroy(&sharing)))

  /* Locks and waits. */
  VALID(pthread_mutex_lock(&mutex), see(run_and_join(try_mutex, NULL)), see(pthread_mutex_timedlock(&mutex, &past)), see(pthread_mutex_clocklock(&mutex, CLOCK_MONOTONIC, &past)), see(pthread_mutex_destroy(&mutex)))
  VALID(pthread_mutex_t m = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP; pthread_mutex_lock(&m), see(pthread_mutex_trylock(&m)); while (a++ < 3) see(pthread_mutex_unlock(&m)))
  VALID(pthread_mutexattr_init(&kind), pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ERRORCHECK), see(pthread_mutexattr_setpshared(&kind, 0)), see(pthread_mutexattr_setprotocol(&kind, 0)), pthread_mutexattr_gettype(&kind, &a), see(a), pthread_mutex_init(&mutex, &kind), see(pthread_mutex_unlock(&mutex)), pthread_mutex_lock(&mutex), see(pthread_mutex_lock(&mutex)))
  VALID(see(pthread_rwlock_tryrdlock(&shared)), see(pthread_rwlock_timedrdlock(&shared, &past)), see(pthread_rwlock_clockrdlock(&shared, CLOCK_MONOTONIC, &past)), see(pthread_rwlock_trywrlock(&shared)), see(pthread_rwlock_timedwrlock(&shared, &past)))
  VALID(see(pthread_rwlock_clockwrlock(&shared, CLOCK_MONOTONIC, &past)), see(pthread_rwlock_rdlock(&shared)), see(pthread_rwlock_tryrdlock(&shared)))
  VALID(pthread_mutex_lock(&mutex), see(pthread_cond_timedwait(&changed, &mutex, &past)), see(pthread_cond_clockwait(&changed, &mutex, CLOCK_MONOTONIC, &(struct timespec){0, -1})), see(pthread_mutex_trylock(&mutex)))
  VALID(see(sem_init(&semaphore, 0, 0)), pthread_create(&t, NULL, post, NULL), see(sem_wait(&semaphore)), sem_getvalue(&semaphore, &a), see(a), see(sem_trywait(&semaphore)), see(errno), see(sem_timedwait(&semaphore, &past)), see(sem_clockwait(&semaphore, CLOCK_MONOTONIC, &past)), see(sem_destroy(&semaphore)))
  VALID(see(nanosleep(&moment, NULL)), see(clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &past, NULL)), see(sleep(0)), see(nanosleep(&(struct timespec){-1}, NULL)))

  /* C11. */
  VALID(mtx_init(&c11_mutex, mtx_plain), cnd_init(&c11_changed), tss_create(&key, see_argument), mtx_lock(&c11_mutex), see(thrd_create(&c11, c11_work, "text")); while (!slot) cnd_wait(&c11_changed, &c11_mutex); mtx_unlock(&c11_mutex), thrd_join(c11, &a), see(a), tss_delete(key))
  VALID(mtx_init(&c11_mutex, mtx_timed), cnd_init(&c11_changed), see(mtx_trylock(&c11_mutex)), see(mtx_trylock(&c11_mutex)), see(mtx_timedlock(&c11_mutex, &past)), see(cnd_timedwait(&c11_changed, &c11_mutex, &past)), cnd_destroy(&c11_changed), mtx_destroy(&c11_mutex))
  VALID(once_flag state = ONCE_FLAG_INIT; call_once(&state, once), call_once(&state, once), thrd_create(&c11, c11_nothing, NULL), see(thrd_equal(c11, thrd_current())), see(thrd_detach(c11)), see(thrd_sleep(&moment, NULL)))

  /* Signals. The headers call __libc_current_sigrtmin(), __libc_current_sigrtmax() and in strict C __sysv_signal(). */
  VALID(sigfillset(&set), sigdelset(&set, 2); for (a = -1; a < 67; a++) see(sigismember(&set, a)), see(sigaddset(&old, a) && sigemptyset(&old)), see_text(strsignal(a)), see_text(sigabbrev_np(a)), see_text(sigdescr_np(a)); see(sigisemptyset(&set)), see(SIGRTMIN), see(SIGRTMAX))
  VALID(see(signal(SIGUSR1, catch) == SIG_DFL), see(raise(SIGUSR1)), see(caught), see(signal(SIGUSR1, SIG_IGN) == catch), see(kill(getpid(), SIGUSR1)), see(raise(SIGCHLD)), see(siginterrupt(SIGUSR1, 1)), see(signal(SIGKILL, catch) == SIG_ERR))
  VALID(__sysv_signal(SIGUSR1, catch), see(pthread_kill(pthread_self(), SIGUSR1)), see(caught), see(sigaction(SIGUSR1, NULL, &action)), see(action.sa_handler == SIG_DFL), see(raise(99)))
  VALID(action.sa_sigaction = catch_with_info, action.sa_flags = SA_SIGINFO, sigaction(SIGUSR1, &action, NULL), see(sigprocmask(SIG_BLOCK, &set, NULL)), raise(SIGUSR1), sigpending(&old), see(sigismember(&old, SIGUSR1)), sigprocmask(SIG_UNBLOCK, &set, NULL), see(9))
  VALID(signal(SIGUSR1, catch), sigprocmask(SIG_BLOCK, &set, &old), raise(SIGUSR1), see(caught), see(sigsuspend(&old)), see(caught))
  VALID(signal(SIGUSR1, catch_and_jump); for (volatile int i = 0; i < 2; i++) if (!sigsetjmp(back, 1)) raise(SIGUSR1), see(9))
  VALID(see(pthread_sigmask(SIG_BLOCK, &set, NULL)), pthread_create(&t, NULL, await_signal, &set), sched_yield(), kill(getpid(), SIGUSR1), pthread_join(t, &p), see((long)p), raise(SIGUSR1), see(sigwaitinfo(&set, NULL)), see(sigtimedwait(&set, NULL, &moment)))
  VALID(stack_t stack = {ROOM(1 << 16), 0, 1 << 16}; see(sigaltstack(&stack, NULL)), sigaltstack(NULL, &stack), see(stack.ss_size))

  /* Timers. */
  VALID(struct itimerval setting; see(alarm(100)), see(getitimer(ITIMER_REAL, &setting)), see(setting.it_value.tv_sec > 50), see(alarm(0) > 50), see(alarm(0)), see(getitimer(9, &setting)))
  VALID(signal(SIGALRM, catch), see(setitimer(ITIMER_REAL, &(struct itimerval){{0}, {0, 2000}}, NULL)); while (!caught) continue)
  VALID(signal(SIGALRM, catch), setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {0, 2000}}, NULL), see(pause()), see(nanosleep(&(struct timespec){100}, &left)), see(left.tv_sec > 50), alarm(0))
  VALID(struct itimerspec setting = {moment, moment}; signal(SIGALRM, catch), see(timer_create(CLOCK_MONOTONIC, NULL, &timer)), see(timer_settime(timer, 0, &setting, NULL)), pause(), timer_gettime(timer, &setting), see(setting.it_interval.tv_nsec), see(timer_delete(timer)))
  }
}
