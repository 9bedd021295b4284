#include "core/system/logs/step_history.h"

#include "core/model/duration.h"
#include "core/system/adapter_process.h"
#include "core/system/logs/entry_parser.h"

#include <cstring>

namespace pathfront::inline system {
namespace {

constexpr std::size_t kRingBytes = std::size_t{8} << 20U;
constexpr std::size_t kLongestKeptLine = std::size_t{1} << 16U;

} // namespace

void StepHistory::write(std::span<const std::byte> bytes) {
    if (ring_.size() < kRingBytes && ring_.size() < end_ + bytes.size()) {
        ring_.resize(std::min<std::size_t>(kRingBytes, std::bit_ceil(4 * (end_ + bytes.size()))));
    }
    const std::size_t at = end_ % kRingBytes;
    const std::size_t first = std::min(bytes.size(), kRingBytes - at);
    std::copy_n(bytes.data(), first, ring_.data() + at);
    std::copy_n(bytes.data() + first, bytes.size() - first, ring_.data());
    end_ += bytes.size();
}

void StepHistory::read(Link& from, std::span<std::byte> bytes) const {
    for (std::byte& byte : bytes) {
        byte = ring_[from++ % kRingBytes];
    }
}

StepHistory::Link StepHistory::add(Link before, const LogEntry& entry, bool continues, std::span<const int> fired,
                                   std::span<const int> place) {
    const Link link = end_;
    const std::span json(entry.json.data(), entry.json.size() <= kLongestKeptLine ? entry.json.size() : 0);
    fired = fired.last(std::min(fired.size(), kMostListedFirings));
    const Record record{before,
                        entry.line,
                        static_cast<std::uint32_t>(fired.size()),
                        static_cast<std::uint32_t>(place.size()),
                        static_cast<std::uint32_t>(json.size()),
                        continues};
    write(std::as_bytes(std::span(&record, 1)));
    write(std::as_bytes(fired));
    write(std::as_bytes(place));
    write(std::as_bytes(json));
    return link;
}

void StepHistory::tellWay(Link last, const Machine& machine, LogFailure& failure) const {
    EntryParser parser(machine);
    LogEntry entry;
    std::vector<LogStep>& way = failure.way;
    bool isContinued = false;
    while (last != kNone && end_ - last <= kRingBytes && (way.size() < kLongestWay || isContinued)) {
        Record record{};
        read(last, std::as_writable_bytes(std::span(&record, 1)));
        std::vector<int> fired(record.fired);
        Locations place(record.place);
        std::string json(record.json, ' ');
        read(last, std::as_writable_bytes(std::span(fired)));
        read(last, std::as_writable_bytes(std::span(place)));
        read(last, std::as_writable_bytes(std::span(json)));
        LogStep step{.line = record.line, .input = "…", .outputs = "…"};
        if (!json.empty()) {
            parser.parse(json, entry);
            entry.line = record.line;
            step = stepInWords(machine, entry);
        }
        if (isContinued) {
            LogStep& later = way.back();
            const bool hasOwn = step.outputs != "?" && !step.outputs.empty();
            step.outputs = excerptOf(hasOwn ? step.outputs + ", " + later.outputs : later.outputs);
            later = {step.line, step.input, step.outputs, later.fired, later.state};
        } else {

            way.push_back({step.line, step.input, step.outputs, std::move(fired), machine.stateText(place)});
        }
        isContinued = record.continues;
        last = record.before;
    }
    failure.isWayWhole = last == kNone;
    std::ranges::reverse(way);
}

LogStep stepInWords(const Machine& machine, const LogEntry& entry) {
    LogStep step{.line = entry.line,
                 .outputs = entry.reply.checksOutputs ? excerptOf(callsInWords(entry.reply.outputs)) : "?"};
    switch (entry.kind) {
    case LogEntry::Kind::Start: step.input = "reset"; break;
    case LogEntry::Kind::Input: step.input = excerptOf(inputInWords(machine, entry)); break;
    case LogEntry::Kind::Wait: step.input = "wait(" + printDuration(entry.waited) + ')'; break;
    case LogEntry::Kind::Event: break;
    }
    return step;
}

} // namespace pathfront::inline system
