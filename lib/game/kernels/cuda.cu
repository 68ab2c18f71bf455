// The module that --device cuda loads: the GPU's back end, with all the kernels of a game.
#include "game/kernels/all.h"
#include "nn/backend/cuda/table.h"

namespace wordlaws::nn::cuda {

template <class Crew, int kWidth, bool kIsHalf>
struct GameBodies {
  // clang-format off
#include "nn/backend/cuda/row-inl.h"
#include "game/kernels/all-inl.h"
  // clang-format on
};

// A launch takes longer than most of these kernels do, so those that follow each other are joined.
std::vector<Launcher> game_launchers() {
  return compile<GameBodies>(
      kGameKernels,
      // These grow a trie. A child's slot has the child's number, so it is linked by the row that goes on to use it.
      Joined<SplitNode, RunningTotals>(), Joined<LinkChildren, SplitNode, RunningTotals>(),
      Joined<LinkChildren, GatherRows>(), Joined<LinkChildren, FetchMeaning, EncodeValues, StartState>(),
      Joined<MarkNode, RunningTotals>(),
      // These are the heads.
      Joined<LogSoftmax, ChooseSymbol, ScoreTargets, SplitNode, RunningTotals>(), Joined<LogSoftmax, ScoreTargets>(),
      // These begin and end a batch.
      Joined<DrawMeaning, FetchMeaning, BlankSequence>(), Joined<ScoreGuess, ComputeMessageCosts, TotalResiduals>(),
      Joined<WeighMessages, TrackBatch>(), Joined<WeighSymbols, TrackBatch>());
}

extern "C" [[gnu::visibility("default")]] Backend* wordlaws_make_cuda_backend(const char* version) {
  if (std::string_view(version) != WORDLAWS_VERSION)
    throw Error("the CUDA module is of wordlaws " WORDLAWS_VERSION "; build it again with the programs");
  return make_backend(game_launchers()).release();
}

}  // namespace wordlaws::nn::cuda
