/* Tests C's float and double arithmetic against the spec:
     cc adapter.c -o adapter -lm && fpsem conform --command ./adapter */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tgmath.h>

/* Sets `bits` to the op's result on `args`, or returns 0 if the op is not one of ours. */
#define EVALUATOR(name, Float, Bits)                                \
  static int name(const char *op, uint64_t *args, uint64_t *bits) { \
    union { Bits bits; Float value; } x = {args[0]}, y = {args[1]}, z = {args[2]}, r; \
    Float a = x.value, b = y.value, c = z.value;                    \
    if (!strcmp(op, "llvm.fadd")) r.value = a + b;                  \
    else if (!strcmp(op, "llvm.fsub")) r.value = a - b;             \
    else if (!strcmp(op, "llvm.fmul")) r.value = a * b;             \
    else if (!strcmp(op, "llvm.fdiv")) r.value = a / b;             \
    else if (!strcmp(op, "llvm.sqrt")) r.value = sqrt(a);           \
    else if (!strcmp(op, "llvm.fma")) r.value = fma(a, b, c);       \
    else if (!strcmp(op, "llvm.minimum"))                           \
      r.value = isunordered(a, b) ? a + b : a < b || (a == b && signbit(a)) ? a : b; \
    else return 0;                                                  \
    *bits = r.bits;                                                 \
    return 1;                                                       \
  }
EVALUATOR(in_float, float, uint32_t)
EVALUATOR(in_double, double, uint64_t)

int main(void) {
  static char line[1 << 16];
  if (!fgets(line, sizeof line, stdin)) return 1; /* {"protocol":1} */
  setvbuf(stdout, NULL, _IOLBF, 0);               /* fpsem waits for each answer */
  puts("{\"protocol\":1,\"name\":\"c-example\",\"version\":\"1.0\"}");
  while (fgets(line, sizeof line, stdin)) {
    long id = 0;
    char op[64] = "", type[16] = "";
    uint64_t args[3] = {0}, bits = 0;
    /* Requests have no spaces between their keys, which always come in one order. */
    sscanf(line, "{\"id\":%ld,\"op\":\"%63[^\"]\",\"operands\":[\"%15[^\"]", &id, op, type);
    sscanf(strstr(line, "\"args\":"), "\"args\":[\"%" SCNx64 "\",\"%" SCNx64 "\",\"%" SCNx64,
           &args[0], &args[1], &args[2]);
    /* Leave out flags, modes, and operands that are not bits. */
    int plain = !strstr(line, "\"with\"") && !strstr(line, "poison") && !strstr(line, "undef");
    if (plain && ((!strcmp(type, "float") && in_float(op, args, &bits)) ||
                  (!strcmp(type, "double") && in_double(op, args, &bits))))
      printf("{\"id\":%ld,\"result\":\"%" PRIx64 "\"}\n", id, bits);
    else
      printf("{\"id\":%ld,\"result\":\"unsupported\"}\n", id);
  }
  return 0;
}
