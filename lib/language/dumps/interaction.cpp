// EGG's Interaction as torch.save writes it: a ZIP archive of a pickle and its tensors' storages.
#include <map>

#include "io/pickle.h"
#include "io/zip.h"
#include "language/dumps/dump.h"
#include "language/dumps/egg_arrays.h"

namespace wordlaws {
namespace {

class TorchArchive {
 public:
  explicit TorchArchive(Stream& stream) : archive_(stream) {
    const auto pickle = archive_.find("data.pkl");
    if (!pickle)
      throw Error("a ZIP archive that torch.save did not write; from an .npz file, unpack the array of messages");
    folder_ = pickle->substr(0, pickle->rfind('/') + 1);
  }

  std::string entry(const std::string& name) { return archive_.entry(folder_ + name); }

  // Reads _rebuild_tensor_v2(storage, offset, shape, strides, ...), where a storage is ("storage", type, key, ...).
  Array tensor(const Pickled* call) {
    static const std::map<std::string_view, std::string_view> types{
        {"FloatStorage", "f4"}, {"DoubleStorage", "f8"},  {"LongStorage", "i8"}, {"IntStorage", "i4"},
        {"ShortStorage", "i2"}, {"CharStorage", "i1"},    {"ByteStorage", "u1"}, {"BoolStorage", "b1"},
        {"HalfStorage", "f2"},  {"BFloat16Storage", "B2"}};
    if (call == nullptr || call->text != "_rebuild_tensor_v2") return {};
    const Pickled& storage = (*call)[0].expect(Pickled::kReference).built_with();
    const auto type = types.find(storage[1].text);
    return strided_array(entry("data/" + std::string(storage[2].text)),
                         type != types.end() ? type->second : storage[1].text, (*call)[2].counts(), (*call)[3].counts(),
                         (*call)[1].count());
  }

 private:
  ZipArchive archive_;
  std::string folder_;
};

}  // namespace

RawDump read_interaction(Stream& stream) {
  TorchArchive archive(stream);
  const std::string pickled = archive.entry("data.pkl");
  const Pickle pickle(pickled);
  if (pickle.root().text != "Interaction")
    throw Error("a PyTorch file that is not one of EGG's interactions; save the messages with numpy.save");
  const Pickled& fields = pickle.root().built_with();
  const Pickled* const extras = fields.find("aux");
  const auto tensor = [&](std::string_view name) { return archive.tensor(fields.find(name)); };
  return {"EGG interaction",
          RawDump::kStated,
          Weighting::kUniform,
          {language_from({tensor("sender_input"), tensor("labels"), tensor("message"), tensor("receiver_output"),
                          archive.tensor(extras != nullptr ? extras->find("acc") : nullptr)})}};
}

}  // namespace wordlaws
