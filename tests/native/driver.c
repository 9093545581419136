/* Reads requests from standard input, runs each, and writes its result and status flags.
   The layout of both records is that of host.py. */
#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>

enum { LANES = 16, LANE_BYTES = 16, TRAPPED = 32 };

extern void (*const entries[])(const void *, void *);

static sigjmp_buf trapped;

static void on_trap(int number) { siglongjmp(trapped, number); }

int main(void) {
  static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  static const int flags[] = {FE_INVALID, FE_DIVBYZERO, FE_OVERFLOW, FE_UNDERFLOW, FE_INEXACT};
  struct { uint32_t entry, mode; char lanes[LANES * LANE_BYTES]; } request;
  struct sigaction action = {.sa_handler = on_trap};
  sigaction(SIGFPE, &action, NULL);
  while (fread(&request, sizeof request, 1, stdin) == 1) {
    struct { uint32_t status; char lanes[LANES * LANE_BYTES]; } answer = {0};
    if (sigsetjmp(trapped, 1)) {
      answer.status = TRAPPED;
    } else {
      fesetenv(FE_DFL_ENV);
      fesetround(modes[request.mode]);
      entries[request.entry](request.lanes, answer.lanes);
      for (int bit = 0; bit < 5; bit++) answer.status |= !!fetestexcept(flags[bit]) << bit;
    }
    fwrite(&answer, sizeof answer, 1, stdout);
  }
  return 0;
}
