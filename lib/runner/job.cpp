#include "tilingcalc/runner/job.hpp"

#include <unistd.h>

#include <system_error>

#include "tilingcalc/core/columns.hpp"
#include "tilingcalc/runner/process.hpp"

namespace tilingcalc {
namespace {

// The two directions share one description of each type: transfer(archive, value).
struct Archive {
  bool reads = false;
  std::string bytes;
  size_t next = 0;

  void raw(void* data, size_t size) {
    expect(size);
    if (reads) {
      next += bytes.copy(static_cast<char*>(data), size, next);
    } else {
      bytes.append(static_cast<char*>(data), size);
    }
  }
  void expect(size_t size) const {
    if (reads && size > bytes.size() - next) throw std::length_error("the message is cut short");
  }
};

// A Value does not go as JSON, which has no infinity, and has limits that results may pass.
auto members(Value& v) { return v.parts(); }
auto members(Attribute& v) { return std::tie(v.name, v.value); }
auto members(OpDescription& v) { return std::tie(v.type, v.inputs, v.outputs, v.attributes, v.deterministic); }
auto members(Job& v) {
  return std::tie(v.built, v.chip, v.op, v.compiled_json, v.options, v.search, v.timings, v.answers);
}
auto members(TimedTiling& v) { return std::tie(v.kernel, v.chip, v.tiling, v.time_us, v.runs, v.place); }
auto members(BuiltOperator& v) { return std::tie(v.library, v.borrowed, v.own_types, v.notes); }
auto members(Reply& v) { return std::tie(v.stage, v.refusal, v.record); }
auto members(TensorDescription& v) {
  return std::tie(v.name, v.dtype, v.origin_format, v.storage_format, v.origin_shape, v.storage_shape, v.const_value);
}

template <typename T>
void transfer(Archive& archive, T& value);

// Writes `value`, or reads one in its place, and returns it.
template <typename T>
T exchanged(Archive& archive, T value) {
  transfer(archive, value);
  return value;
}

template <typename T>
void transfer_parts(Archive& archive, T& value) {
  if constexpr (requires { members(value); }) {
    std::apply([&](auto&... member) { (transfer(archive, member), ...); }, members(value));
  } else if constexpr (requires { value.has_value(); }) {
    if (exchanged(archive, value.has_value())) transfer(archive, value ? *value : value.emplace());
  } else {
    const size_t size = exchanged(archive, value.size());
    archive.expect(size);
    value.resize(size);
    for (size_t i = 0; i < size; ++i) value[i] = exchanged<typename T::value_type>(archive, std::move(value[i]));
  }
}

void transfer_parts(Archive& archive, AttributeValue& value) {
  const std::string type = exchanged(archive, std::string(type_name_of(value)));
  value = parse_attribute(type, exchanged(archive, to_value(value)));
}

void transfer_parts(Archive& archive, Request& request) {
  for (const Key key : kKeys) {
    const std::string text = exchanged(archive, request.text(key));
    if (archive.reads) request.parse(key, text);
  }
}

void transfer_parts(Archive& archive, Record& record) {
  for (const Column& column : record_columns()) {
    const Value value = exchanged(archive, archive.reads ? Value() : column.get(record));
    if (archive.reads && !value.is_null()) column.set(record, value);
  }
  transfer(archive, record.runners_up);
  transfer(archive, record.extras);
}

template <typename T>
void transfer(Archive& archive, T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    archive.raw(&value, sizeof value);
  } else {
    transfer_parts(archive, value);
  }
}

template <typename Message>
void write_as(int file, char tag, Message message) {
  Archive writer{.bytes = {tag}};
  transfer(writer, message);
  if (ftruncate(file, 0) != 0 ||
      pwrite(file, writer.bytes.data(), writer.bytes.size(), 0) != std::ssize(writer.bytes)) {
    throw std::system_error(errno, std::generic_category(), "cannot pass data between processes");
  }
}

template <typename Message>
std::optional<Message> read_as(int file, char tag) try {
  Archive reader{.reads = true, .bytes = text_in(file), .next = sizeof tag};
  return reader.bytes.starts_with(tag) ? std::optional(exchanged(reader, Message{})) : std::nullopt;
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace

void write_message(int file, const Job& job) { write_as(file, 'J', job); }
void write_message(int file, const Reply& reply) { write_as(file, 'R', reply); }
std::optional<Job> read_job(int file) { return read_as<Job>(file, 'J'); }
std::optional<Reply> read_reply(int file) { return read_as<Reply>(file, 'R'); }

}  // namespace tilingcalc
