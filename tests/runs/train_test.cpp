#include "support/harness.h"

namespace wordlaws {
namespace {

const std::string kTrain =
    "ecgame-train --space attributes:2,4 --hidden 12 --embedding 4 --batch 40 --max-length 4 --report-every 10 "
    "--layer-norm ";
// Prints what must be the same in two runs.
const std::string kState =
    R"(state() { cat "$1"/{settings.conf,language*.tsv,checkpoint.safetensors} | cksum; sed 's/"ms_per_step.*//' "$1/log.jsonl"; ls "$1"; }; )";

}  // namespace

TEST_CASE("a small game is learnt and its language flows to the analysers") {
  const Scratch scratch;
  const std::string options = GENERATE("", "--sender gru --receiver gru", "--receiver stack");
  scratch.out(
      "ecgame-train --space zipf:6 --alphabet 8 --max-length 3 --hidden 24 --batch 128 --layer-norm --baseline "
      "per-input "
      "--learning-rate 1e-2 --steps 400 --out run --plot run/curves.svg >table " +
      options);
  CHECK(scratch.read("table") == scratch.read("run/language.tsv"));
  CHECK(scratch.read("table").starts_with("meaning\tsplit\tweight\tmessage\tguess\tright\n0\ttrain\t0.408163265306\t"));
  CHECK(scratch.json("msgstats <table")["weighted_accuracy"].real() > 0.8);  // guessing the commonest gives 0.41
  CHECK(scratch.json("msgdump run --sample 999 | rankfreq --summary")["tokens"].count() == 999);
  CHECK_THAT(scratch.read("run/curves.svg"), Catch::Contains("message length"));
}

TEST_CASE("a run is the same on any thread count and however it is broken off", "[threads]") {
  const Scratch scratch;
  const std::string train = kTrain +
                            GENERATE("--baseline per-input --lazy --noise 0.1 ",
                                     "--receiver stack --branching random --objective vae --rewo-target 9 ") +
                            "--dump-every 20 ";
  const std::string whole = scratch.out(kState + train + "--steps 60 --threads 1 --out whole && state whole");
  CHECK(scratch.out(kState + train + "--steps 60 --threads 16 --out many && state many") == whole);
  CHECK(scratch.out(
            kState + train +
            "--steps 25 --out two >/dev/null && ecgame-train --resume --out two --steps 60 --threads 2 && state two") ==
        whole);
  CHECK(scratch.out(kState + "ecgame-train --config whole/settings.conf --out copy && state copy") == whole);
  CHECK(scratch.out(kState + "ecgame-train --resume --out copy && state copy") == whole);
  // Each attempt lives a little longer, so the kills fall all over start-up, steps and checkpoints.
  CHECK(
      scratch.out(kState + "for ms in $(seq 10 7 9000); do timeout -s KILL ${ms}e-3 " + train +
                  "--steps 60 --checkpoint-every 0 --resume --out killed >out && break; done; cat out; state killed") ==
      whole);
}

TEST_CASE("a run that an earlier release stored opens whole and goes on") {
  const Scratch scratch;
  scratch.out("cp -r " SOURCE_DIR "/tests/runs/stored/run-0.1.0 run");
  const std::string columns = " | cut -f 1-6", stored = scratch.out("cat run/language.tsv" + columns);
  CHECK(scratch.out("ecgame-train --resume --out run" + columns) == stored);
  CHECK(scratch.out("ecgame-train --resume --out run --steps 30 >/dev/null; cut -d , -f 1 run/log.jsonl") ==
        "{\"step\":10\n{\"step\":20\n{\"step\":30\n");
}

TEST_CASE("a run on CUDA is repeatable and its checkpoint moves between devices", "[.][device]") {
  const Scratch scratch;
  const std::string train = kTrain + "--receiver stack --precision f32 --batch 12 ";
  const std::string whole =
      scratch.out(kState + train + "--device cuda --steps 4 --out whole >/dev/null && state whole");
  CHECK(scratch.out(kState + train +
                    "--device cuda --steps 2 --seeds 1-2 --out runs && ecgame-train --steps 4 --seeds 1-2 "
                    "--out runs && state runs/seed-1") == whole);
  // So few steps leave the two devices' weights too close to change a message.
  CHECK(scratch.out(train +
                    "--steps 2 --out moved >/dev/null && ecgame-train --resume --out moved --steps 4 --device cuda "
                    ">/dev/null && ecgame-train --resume --out moved --steps 6 --device cpu") ==
        scratch.out(train + "--steps 6"));
  scratch.fails("ecgame-train --device cuda --hidden 20000 --batch 1e6", 1, "GB of GPU memory");
}

TEST_CASE("without a GPU the program starts and --device cuda is a clear error") {
  const Scratch scratch;
  CHECK_THAT(scratch.out("ldd " BIN_DIR "/ecgame-train"), !Catch::Contains("libcu"));
  scratch.fails("CUDA_VISIBLE_DEVICES= " + kTrain + "--device cuda --out run", 1, "use --device cpu");
  scratch.fails("WORDLAWS_CUDA_MODULE=data/kjv.txt.gz " + kTrain + "--device cuda --out run", 1, "cannot load");
  CHECK(scratch.run("test -e run").status == 1);
}

TEST_CASE("SIGTERM saves a checkpoint and a live run is locked") {
  const Scratch scratch;
  const Outcome outcome = scratch.run(kTrain +
                                      "--steps 1e9 --out run & until [ -s run/log.jsonl ]; do sleep 0.02; done; "
                                      "ecgame-train --resume --out run; kill $!; wait $!");
  CHECK(outcome.status == 143);
  CHECK_THAT(outcome.err, Catch::Contains("being written by another") && Catch::Contains("continue with --resume"));
  const std::string steps = std::to_string(std::stoi(outcome.err.substr(outcome.err.find("at step ") + 8)) + 5);
  CHECK(scratch.out(kState + "ecgame-train --resume --out run --steps " + steps + " && state run") ==
        scratch.out(kState + kTrain + "--out whole --steps " + steps + " && state whole"));
}

TEST_CASE("another run or a damaged checkpoint is refused and nothing is overwritten") {
  const Scratch scratch;
  scratch.out(kTrain +
              "--steps 10 --out run && cp -r run cut && cp -r run flipped && truncate -s -9 cut/check* && "
              "printf x | dd of=flipped/checkpoint.safetensors bs=1 seek=9000 conv=notrunc");
  const std::string before = scratch.out("cksum */*.{conf,tsv,jsonl,safetensors}");
  scratch.fails(kTrain + "--out run", 1, "holds a run already");
  scratch.fails("ecgame-train --resume --out run --hidden 13", 2, "its --hidden is 12, not 13");
  scratch.fails("ecgame-train --resume --out run --seed 2", 2, "its --seed is 1");
  scratch.fails("ecgame-train --resume --out run --steps 5", 2, "past --steps 5");
  scratch.fails("ecgame-train --resume --out cut", 1, "damaged checkpoint");
  scratch.fails("ecgame-train --resume --out flipped", 1, "damaged checkpoint");
  scratch.fails("ecgame-train --resume --out absent", 1, "no run to resume");
  CHECK(scratch.out("cksum */*.{conf,tsv,jsonl,safetensors}") == before);
  scratch.out("ecgame-train --resume --out run --steps 12 --precision f32 --report-every 1");
}

TEST_CASE("the command line beats the file which beats the preset") {
  const Scratch scratch;
  scratch.write("file", "\xEF\xBB\xBF# mine\r\nhidden = 7  # small\r\nbatch = 9\r\n");
  scratch.out("ecgame-train --preset abbreviation --config file --batch 5 --no-layer-norm --steps 0 --out run");
  CHECK(scratch.out("grep -E '^(alphabet|hidden|layer-norm|batch) ' run/settings.conf") ==
        "alphabet = 40\nhidden = 7\nlayer-norm = false\nbatch = 5\n");
  CHECK_THAT(scratch.out("ecgame-train --steps 0 --out bare >/dev/null; cat bare/settings.conf"),
             Catch::Contains("length-penalty = 0.5"));
  scratch.write("file", "hidden = 7\nhiden = 8\n");
  scratch.fails("ecgame-train --config file", 2, "file:2: no setting is called 'hiden'");
}

TEST_CASE("every preset is listed and runs") {
  const Scratch scratch;
  for (const std::string& name : lines_of(scratch.out("basename -s .conf data/presets/*.conf"))) {
    CHECK_THAT(scratch.out("ecgame-train --help"), Catch::Contains("\n  " + name + " "));
    CHECK(
        scratch.out("ecgame-train --hidden 4 --receiver-hidden 4 --batch 8 --steps 1 --generations 1 --preset " + name)
            .starts_with("meaning"));
  }
}

TEST_CASE("impossible settings are refused and failed runs say so") {
  const Scratch scratch;
  scratch.fails("ecgame-train --space attributes:10,100", 2, "10^20.0 meanings");
  scratch.fails("ecgame-train --space dyck:2,20", 2, "20119507 meanings");
  scratch.fails("ecgame-train --hidden 60000 --batch 1e6 --out big", 1, "GB of memory");
  CHECK(scratch.run("test -e big").status == 1);
  for (const char* options : {"--branching left", "--prior monkey", "--objective vae --baseline per-input",
                              "--objective vae --beta 1 --rewo-target 1", "--resume"}) {
    scratch.fails(std::string("ecgame-train ") + options, 2, "has no effect");
  }
  for (const char* options : {"--space zipf", "--space zipf:1", "--alphabet 1", "--learning-rate 0",
                              "--objective joint --prior intermediate:40", "--meaning-coder lstm", "--preset none"}) {
    scratch.fails(std::string("ecgame-train ") + options, 2, ": ");
  }
  scratch.fails(kTrain + "--learning-rate 1e30", 1, "NaN");
  CHECK_THAT(scratch.run(kTrain + "--steps 60 --length-penalty 50 --learning-rate 0.05").err,
             Catch::Contains("collapsed"));
  CHECK_THAT(scratch.run("ecgame-train --space zipf:99 --max-length 3 --hidden 9 --objective vae --steps 1").err,
             Catch::Contains("99 meanings outnumber the 13 messages") && Catch::Contains("beta never rose"));
}

TEST_CASE("a checkpoint gives the sender's own messages and the stack's strengths") {
  const Scratch scratch;
  scratch.write("m", "meaning\tweight\nNA\t1\n[x]\t0\n1 2\t1\n");
  scratch.out("ecgame-train --space file:m --receiver stack --branching left --hidden 8 --steps 2 --out run && rm m");
  CHECK(scratch.out("ecgame-train --resume --out run --steps 3 | msgdump --table | cut -f 1") ==
        "meaning\nNA\n[x]\n1 2\n");
  CHECK(scratch.out("msgdump run --sample 500 | sort -u | wc -l") <= "2\n");
  CHECK(std::stoi(scratch.out("msgdump run --sample 500 --stochastic | sort -u | wc -l")) > 50);
  CHECK(scratch.out("msgdump run --strengths | tail -n +2 | cut -f 3-5 | sort -u") == "1\t1\t1\n");
  CHECK(scratch.out("msgdump run --strengths | tail -n +2 | cut -f 2") == scratch.out("msgdump run | tr , '\\n'"));
}

TEST_CASE("a writer's guess depends on the message alone") {
  const Scratch scratch;
  scratch.out(
      "ecgame-train --space dyck:2,4 --meaning-coder lstm --hidden 16 --batch 64 --learning-rate 0.02 --steps 150 "
      "--alphabet 2 --max-length 2 >table");
  CHECK(scratch.out("cut -f 4,5 table | sort -u | wc -l") == scratch.out("cut -f 4 table | sort -u | wc -l"));
  CHECK(scratch.out("awk 'NR > 1 && ($1 == $5) != $6' table").empty());
  CHECK_FALSE(scratch.out("awk '$6 == 1' table").empty());
}

TEST_CASE("many runs are grouped by their settings") {
  const Scratch scratch;
  scratch.out("for s in 1 2 3; do for b in left random; do " + kTrain +
              "--steps 20 --receiver stack --objective vae --branching $b --seed $s --out r-$b-$s || exit; done; done");
  std::vector<double> lengths;
  for (const char* run : {"r-left-1", "r-left-2", "r-left-3"})
    lengths.push_back(scratch.json(std::string("msgstats ") + run)["mean_length"].real());
  const double mean = (lengths[0] + lengths[1] + lengths[2]) / 3;
  const Json summary = scratch.json("msgstats r-* --plot f.svg"), &left = summary["groups"].array().at(0),
             &figure = left["figures"]["mean_length"];
  CHECK(left["group"].string() == "branching=left");
  CHECK(figure["count"].count() == 3);
  CHECK(figure["mean"].real() == near(mean, 1e-9));
  CHECK(figure["standard_error"].real() ==
        near(std::hypot(lengths[0] - mean, lengths[1] - mean, lengths[2] - mean) / std::sqrt(6), 1e-9));
  CHECK_THAT(scratch.read("f.svg"), Catch::Contains("random") && Catch::Contains("log P(m), test"));
  CHECK_THAT(scratch.run("msgstats r-* --min-beta 0.95").err, Catch::Contains("left out 3 runs"));
  scratch.fails("msgstats r-left-1 r-left-1", 1, "count twice");
  const Json one = scratch.json("msgstats r-left-1");
  CHECK(one["accuracy"].is_null());
  CHECK(one["test_accuracy"].dump() == scratch.json("msgstats r-left-1 --split test")["accuracy"].dump());
  CHECK(one["test_log_prior"].real() ==
        near(scratch.json("tail -n 1 r-left-1/log.jsonl")["test_log_prior"].real(), 1e-9));
}

}  // namespace wordlaws
