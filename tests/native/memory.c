// Runs functions on buffers. A request is five ints and the bytes of three blocks, of which the
// last is the global. The answer is the result, and the blocks as they are left.
#include <stdio.h>
#include <string.h>

enum { BLOCK = 64, GLOBAL = 16 };
typedef float Test(void *, void *, float, _Bool, unsigned char);
extern Test *const entries[];
extern char g[GLOBAL];
static _Alignas(256) char blocks[2][256];

static char *place(int at) { return (at >= 2 * BLOCK ? g : blocks[at / BLOCK]) + at % BLOCK; }

int main(void) {
  int request[5];
  while (fread(request, sizeof request, 1, stdin) && fread(blocks[0], BLOCK, 1, stdin) &&
         fread(blocks[1], BLOCK, 1, stdin) && fread(g, GLOBAL, 1, stdin)) {
    float result = entries[request[0]](place(request[1]), place(request[2]), 5, request[3], request[4]);
    fwrite(&result, sizeof result, 1, stdout);
    fwrite(blocks[0], BLOCK, 1, stdout);
    fwrite(blocks[1], BLOCK, 1, stdout);
    fwrite(g, GLOBAL, 1, stdout);
  }
}
