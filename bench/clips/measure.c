// measure REPORT PROGRAM [ARGUMENT...]: runs a program, and writes its CPU seconds and peak bytes
// to REPORT. Node cannot ask these of a child, time(1) rounds to 10 ms, and a child's peak starts
// at the size of the process that forked it.
#include <stdio.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_RUN = 127 };
#ifdef __APPLE__
enum { BYTES_PER_RSS_UNIT = 1 };
#else
enum { BYTES_PER_RSS_UNIT = 1024 };
#endif

static double to_seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static int fail(const char *what)
{
    perror(what);
    return CANNOT_RUN;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        (void)fputs("usage: measure REPORT PROGRAM [ARGUMENT...]\n", stderr);
        return CANNOT_RUN;
    }
    const pid_t child = fork();
    if (child == 0) {
        execv(argv[2], argv + 2);
        _exit(fail(argv[2]));
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child)
        return fail(argv[2]);

    FILE *report = fopen(argv[1], "w");
    if (!report)
        return fail(argv[1]);
    (void)fprintf(report, "{\"seconds\": %.6f, \"bytes\": %lld}\n",
                  to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime),
                  (long long)usage.ru_maxrss * BYTES_PER_RSS_UNIT);
    if (fclose(report) != 0)
        return fail(argv[1]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
