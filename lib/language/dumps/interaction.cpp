// EGG's Interaction as torch.save writes it: a ZIP archive of a pickle and its tensors' storages.
#include <zip.h>

#include <map>
#include <memory>

#include "io/pickle.h"
#include "language/dumps/dump.h"
#include "language/dumps/egg_arrays.h"

namespace wordlaws {
namespace {

class TorchArchive {
 public:
  explicit TorchArchive(std::string_view bytes) : size_(bytes.size()) {
    zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!archive_) {
      zip_source_free(source);
      throw Error("the ZIP archive is truncated or damaged");
    }
    const zip_int64_t pickle = zip_name_locate(archive_.get(), "data.pkl", ZIP_FL_NODIR);
    const char* const name = pickle < 0 ? nullptr : zip_get_name(archive_.get(), static_cast<zip_uint64_t>(pickle), 0);
    if (name == nullptr)
      throw Error("a ZIP archive that torch.save did not write; from an .npz file, unpack the array of messages");
    folder_ = std::string(name).substr(0, std::string_view(name).rfind('/') + 1);
  }

  std::string entry(const std::string& name) const {
    const std::string path = folder_ + name;
    zip_stat_t facts;
    // PyTorch compresses nothing, so no entry can be larger than the archive.
    if (zip_stat(archive_.get(), path.c_str(), 0, &facts) != 0 || facts.size > size_)
      throw Error(in_quotes(path) + " is missing from the archive, or too large");
    std::string bytes(facts.size + 1, '\0');  // Reading past the end checks the CRC.
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen(archive_.get(), path.c_str(), 0),
                                                                  zip_fclose);
    if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(facts.size) ||
        zip_fread(file.get(), &bytes.back(), 1) != 0) {
      throw Error(in_quotes(path) + " is damaged in the archive");
    }
    bytes.pop_back();
    return bytes;
  }

  // Reads _rebuild_tensor_v2(storage, offset, shape, strides, ...), where a storage is ("storage", type, key, ...).
  Array tensor(const Pickled* call) const {
    static const std::map<std::string_view, std::string_view> types{
        {"FloatStorage", "f4"}, {"DoubleStorage", "f8"}, {"LongStorage", "i8"}, {"IntStorage", "i4"},
        {"ShortStorage", "i2"}, {"CharStorage", "i1"},   {"ByteStorage", "u1"}, {"BoolStorage", "b1"}};
    if (call == nullptr || call->text != "_rebuild_tensor_v2") return {};
    const Pickled& storage = (*call)[0].expect(Pickled::kReference).built_with();
    const auto type = types.find(storage[1].text);
    return strided_array(entry("data/" + std::string(storage[2].text)),
                         type != types.end() ? type->second : storage[1].text, (*call)[2].counts(), (*call)[3].counts(),
                         (*call)[1].count());
  }

 private:
  std::size_t size_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
  std::string folder_;
};

}  // namespace

RawDump read_interaction(std::string_view bytes) {
  const TorchArchive archive(bytes);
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
