#include "core/system/logs/log_judge.h"

#include "core/model/input_error.h"
#include "core/system/logs/case_table.h"
#include "core/system/logs/log_reader.h"

#include <fmt/format.h>

namespace pathfront::inline system {
namespace {

constexpr std::size_t kKeptEndedCases = 1000; // as the outputs of their last steps may still come

/// What is remembered of a case that has been let go. Those from kFirstEnding on are indices of final configurations.
enum Departure : std::uint16_t { WasReset, WasInconclusive, WasCrowdedOut, kFirstEnding };

std::size_t openCasesFor(const Model& model) {
    constexpr std::size_t kBytes = std::size_t{128} << 20U;
    return std::clamp<std::size_t>(kBytes / sizeof(Cell) / std::max(model.variableCells, 1), 100, kUsualOpenCases);
}

} // namespace

class LogJudge::Cases {
public:
    Cases(MachineRef machine, const LogOptions& options)
        : result{.fired = std::vector<std::int64_t>(machine->model().declaredTransitions())},
          machine_(std::move(machine)), reader_(*machine_), judge_(machine_, options.tolerance, result),
          mostOpen_(options.openCases > 0 ? options.openCases : openCasesFor(machine_->model())) {}

    bool take(std::string_view bytes, const std::stop_token& stop) {
        try {
            reader_.add(bytes);
            while (!isDecided() && !stop.stop_requested() && reader_.next(entry_)) {
                result.failure ? takeAfterFailure() : takeEntry();
            }
        } catch (const InputError& error) {
            if (!result.failure) {
                result.badLine = {reader_.line(), error.cause()};
            }
            return false;
        }
        if (bytes.empty() && !isDecided() && !stop.stop_requested()) {
            finishAll();
            result.isWhole = true;
        }
        return !bytes.empty() && !isDecided();
    }

    LogResult result;

private:
    using Verdict = CaseJudge::Verdict;

    bool isDecided() const { return result.failure && suspects_.empty(); }

    template <typename Visit>
    void forEachRow(const Visit& visit) {
        std::ranges::for_each(table_.running(), visit);
        std::ranges::for_each(table_.ended(), visit);
    }

    void finishAll() {
        // Only the first is put into words.
        CaseTable::Row* first = nullptr;
        forEachRow([&](CaseTable::Row& row) {
            const std::optional<std::int64_t> line = row.logCase.unfinishedLine();
            first = line && (first == nullptr || line < first->logCase.unfinishedLine()) ? &row : first;
        });
        if (first != nullptr) {
            judge_.finish(first->logCase);
        }
        suspects_.clear();
    }

    // A step of another case that still lacks outputs may turn out to be an earlier failure.
    void findSuspects() {
        forEachRow([this](CaseTable::Row& row) {
            if (row.logCase.unfinishedLine().value_or(result.failure->step.line) < result.failure->step.line) {
                suspects_.insert(row.name);
            }
        });
        suspects_.erase(entry_.caseName);
    }

    void takeAfterFailure() {
        if (entry_.resets && entry_.caseName.empty()) {
            finishAll();
        } else if (suspects_.contains(entry_.caseName)) {
            CaseTable::Row& row = *table_.use(entry_.caseName);
            const Verdict verdict = entry_.resets ? judge_.finish(row.logCase) : judge_.take(row.logCase, entry_);
            if (verdict != Verdict::GoesOn || !row.logCase.unfinishedLine()) {
                suspects_.erase(entry_.caseName);
                table_.remove(row);
            }
        }
    }

    void takeEntry() {
        ++result.lines;
        if (entry_.resets) {
            reset();
            const bool saysMore = entry_.kind != LogEntry::Kind::Start || entry_.time || entry_.reply.checksOutputs ||
                                  !entry_.reply.state.empty();
            if (result.failure || !saysMore) {
                return;
            }
        }
        CaseTable::Row* row = table_.use(entry_.caseName);
        row = row != nullptr ? row : admit();
        if (row == nullptr) {
            ++result.skipped;
            return;
        }

        const Verdict verdict = judge_.take(row->logCase, entry_);
        if (verdict == Verdict::Failed) {
            table_.remove(*row);
            findSuspects();
        } else if (verdict == Verdict::Inconclusive) {
            ++result.skipped;
            noteGap(entry_.line, entry_.caseName, judge_.reason());
            table_.remove(*row);
        } else if (!row->hasEnded && judge_.hasEnded(row->logCase)) {
            table_.endLatest();
        }
        makeRoom();
    }

    void reset() {
        if (entry_.caseName.empty()) {
            finishAll();
            table_.clear();
            departed_.clear();
        } else if (CaseTable::Row* row = table_.use(entry_.caseName)) {
            const Verdict verdict = judge_.finish(row->logCase);
            table_.remove(*row);
            if (verdict == Verdict::Failed) {
                findSuspects();
            }
        }
        if (departed_.find(CaseTable::keyOf(entry_.caseName))) {
            departed_.put(CaseTable::keyOf(entry_.caseName), WasReset);
        }
    }

    /// Null for a case that is no longer judged.
    CaseTable::Row* admit() {
        const std::uint16_t departure = departed_.find(CaseTable::keyOf(entry_.caseName)).value_or(WasReset);
        if (departure == WasInconclusive) {
            departed_.put(CaseTable::keyOf(entry_.caseName), WasInconclusive); // so that it stays among the latest
            return nullptr;
        }
        if (departure == WasCrowdedOut) {
            noteGap(entry_.line, entry_.caseName, crowding());
            return nullptr;
        }
        CaseTable::Row& row = table_.add(entry_.caseName);
        judge_.restart(row.logCase);
        if (departure >= kFirstEnding) {
            row.logCase.candidates = endings_[departure - kFirstEnding];
            row.logCase.isCounted = true;
            row.logCase.isOpen = false;
            table_.endLatest();
        }
        return &row;
    }

    std::string crowding() const {
        return fmt::format("it was let go, as more than {} cases were open at once", mostOpen_);
    }

    void noteGap(std::int64_t line, const std::string& name, const std::string& reason) {
        ++result.inconclusiveCases;
        if (result.gaps.size() < kListedGaps) {
            result.gaps.push_back({line, name, reason});
        }
        departed_.put(CaseTable::keyOf(name), WasInconclusive);
    }

    void makeRoom() {
        if (!result.failure && table_.ended().size() > kKeptEndedCases) {
            letGo(table_.ended().back());
        }
        if (!result.failure && table_.running().size() > mostOpen_) {
            letGo(table_.running().back());
        }
    }

    void letGo(CaseTable::Row& row) {
        if (const std::optional<std::int64_t> line = row.logCase.unfinishedLine()) {
            noteGap(*line, row.name, crowding());
        } else {
            departed_.put(CaseTable::keyOf(row.name),
                          row.hasEnded && !row.logCase.isOpen ? endingOf(row.logCase) : std::uint16_t{WasCrowdedOut});
        }
        table_.remove(row);
    }

    /// Nothing fires once a case has ended, so one configuration stands for all that end in its states.
    std::uint16_t endingOf(const LogCase& logCase) {
        constexpr std::size_t kMostEndings = 1000;
        const auto placeOf = [](const JudgedCandidates& candidates) -> const Locations& {
            return candidates.front().timed.configuration.place;
        };
        const std::size_t index = std::ranges::find(endings_, placeOf(logCase.candidates), placeOf) - endings_.begin();
        if (index == kMostEndings) {
            return WasCrowdedOut;
        }
        if (index == endings_.size()) {
            endings_.push_back({{{logCase.candidates.front().timed.example()}, Oracle(machine_->model())}});
        }
        return kFirstEnding + index;
    }

    MachineRef machine_;
    LogReader reader_;
    CaseJudge judge_;
    std::size_t mostOpen_;
    LogEntry entry_;
    CaseTable table_;
    RecentKeys departed_;
    std::vector<JudgedCandidates> endings_;
    std::set<std::string> suspects_;
};

LogJudge::LogJudge(MachineRef machine, const LogOptions& options)
    : cases_(std::make_unique<Cases>(std::move(machine), options)) {}

LogJudge::~LogJudge() = default;

bool LogJudge::take(std::string_view bytes, const std::stop_token& stop) {
    return cases_->take(bytes, stop);
}

const LogResult& LogJudge::result() const {
    return cases_->result;
}

LogResult judgeLog(const MachineRef& machine, std::string_view bytes, const LogOptions& options) {
    constexpr std::size_t kPiece = std::size_t{1} << 16U;
    LogJudge judge(machine, options);
    while (judge.take(bytes.substr(0, kPiece))) {
        bytes.remove_prefix(std::min(kPiece, bytes.size()));
    }
    return judge.result();
}

} // namespace pathfront::inline system
