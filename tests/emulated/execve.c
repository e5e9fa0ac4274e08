/* Criterion starts each test by executing its own program again, which the host's kernel cannot do for a
 * foreign one unless root has registered an emulator. Linked into the unit tests, this starts the emulator
 * that CLCHECK_EMULATOR names instead. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int execve(const char *path, char *const argv[], char *const envp[])
{
    char *words[64] = {getenv("CLCHECK_EMULATOR"), (char *)path};
    for (size_t i = 1; i < 62 && argv[i]; i++)
        words[i + 1] = argv[i];
    return (int)syscall(SYS_execve, words[0], words, envp);
}
