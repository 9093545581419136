/* Runs compiled instructions for llvm-native. It loads the library that it is given, and for each
   line "FUNCTION ROUNDING INPUTS OUTPUTS BYTES" prints "STATUS BYTES", with the bytes in hex. */
#include <dlfcn.h>
#include <fenv.h>
#include <stdio.h>

static const int MODES[] = {FE_TOWARDZERO, FE_TONEAREST, FE_UPWARD, FE_DOWNWARD};
static const int FLAGS[] = {FE_INVALID, FE_DIVBYZERO, FE_OVERFLOW, FE_UNDERFLOW, FE_INEXACT};
static _Alignas(64) unsigned char operands[1 << 14], result[1 << 14];

int main(int argc, char **argv) {
  /* Lazily, so that a run-time function that is missing stops only those who call it. */
  void *library = argc == 2 ? dlopen(argv[1], RTLD_LAZY) : NULL;
  char name[32];
  unsigned mode, inputs, outputs;
  if (!library) return fprintf(stderr, "%s\n", dlerror()), 1;
  while (scanf("%31s %u %u %u", name, &mode, &inputs, &outputs) == 4) {
    for (unsigned i = 0; i < inputs; i++)
      if (scanf("%2hhx", operands + i) != 1) return 1;
    void (*function)(void *, void *) = (void (*)(void *, void *))dlsym(library, name);
    fesetround(MODES[mode]);
    feclearexcept(FE_ALL_EXCEPT);
    function(operands, result);
    int raised = fetestexcept(FE_ALL_EXCEPT), status = 0;
    fesetround(FE_TONEAREST);
    for (int i = 0; i < 5; i++) status |= !!(raised & FLAGS[i]) << i;
    printf("%02x ", status);
    for (unsigned i = 0; i < outputs; i++) printf("%02x", result[i]);
    printf("\n");
    fflush(stdout);
  }
  return 0;
}
