// Running out of memory is an error message, not a crash or a silent kill.
#include "support/harness.h"

namespace wordlaws {
namespace {
#ifdef __SANITIZE_ADDRESS__
constexpr bool kIsSanitized = true;
#else
constexpr bool kIsSanitized = false;
#endif
}  // namespace

TEST_CASE("a refused request for memory is a clear error") {
  const Scratch scratch;
  if (kIsSanitized) return skip("a sanitizer needs more addresses");
  const std::string command = GENERATE("rankfreq", "wordlaws", "fluctuation", "tokenize --drop-repeats 5", "acf");
  for (const int kilobytes : {170'000, 240'000})
    scratch.fails(fmt::format("seq 1e9 | (ulimit -v {}; {} --threads 2 >/dev/null) || exit ${{PIPESTATUS[1]}}",
                              kilobytes, command),
                  1, "out of memory");
}

TEST_CASE("a program gives up before its control group's limit") {
  const Scratch scratch;
  // The limit is a mock, in a mount namespace of the test's own, so nothing but the program enforces it.
  const std::string in_namespace = "unshare --map-root-user --mount sh -c 'mount -t tmpfs none /sys/fs/cgroup && ";
  if (scratch.run(in_namespace + "grep -E \"^0::|:memory:\" /proc/self/cgroup'").status != 0)
    return skip("there are no mount namespaces or control groups");
  if (kIsSanitized) return skip("a sanitizer takes memory of its own");
  const std::string limited = in_namespace +
                              "(cd /sys/fs/cgroup && mkdir memory && echo 0 >memory.swap.max && echo 200000000 | tee "
                              "memory.max memory/memory.memsw.limit_in_bytes >memory/memory.limit_in_bytes) && ";
  scratch.fails(limited + "seq 30000000 | heaps'", 1, "out of memory");
  scratch.fails(limited + "ecgame-train --preset kato-dyck --steps 1'", 1, "0.2 GB is available");
  // One of these runs fits, and two at once do not.
  scratch.out(limited +
              "ecgame-train --space attributes:3,70 --hidden 4 --embedding 4 --alphabet 100 --max-length 4 --batch 8 "
              "--steps 0 --seeds 1-2 --threads 2 --out runs'");
  CHECK(scratch.json(limited + "seq 100000 | heaps --summary'")["types"].count() == 100'000);
}

}  // namespace wordlaws
