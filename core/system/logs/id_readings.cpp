#include "core/system/logs/id_readings.h"

#include "core/io/token_tracker.h"
#include "core/model/placeholders.h"

#include <ranges>

namespace pathfront::inline system {
namespace {

/// Sums up what an input does. A token in an output counts only as a token, so that repeating an id is no effect.
struct EffectHash : ExecutionObserver {
    std::uint64_t sum = 0;

    void add(Cell cell) { sum = (std::rotl(sum, 23) + static_cast<std::uint64_t>(cell) + 1) * 0x9e3779b97f4a7c15; }

    void add(const Cell* cells, const Type& type) {
        for (int i = 0; type.element && i < type.length; ++i) {
            add(cells + i * type.element->cells, *type.element);
        }
        for (const Field& field : type.fields) {
            add(cells + field.offset, *field.type);
        }
        add(type.isScalar() && !type.isToken() ? *cells : 0);
    }

    void emitted(const Executor& source, int output) override {
        add(output);
        for (int index = 0; const Field& parameter : source.machine().model().outputs[output].parameters) {
            add(source.emittedCells(index++), *parameter.type);
        }
    }
};

} // namespace

IdReader::IdReader(const MachineRef& machine) : executor_(machine), tokenCells_(tokenCellsOf(machine->model())) {}

auto IdReader::read(const JudgedCandidate& candidate, const Stimulus& stimulus, std::span<const LogEntry::Id> ids)
    -> std::span<const Reading> {
    readings_.resize(1);
    readings_.front().stimulus = stimulus;
    readings_.front().sightings.clear();
    twinCells_.clear();
    for (const LogEntry::Id& id : ids) {
        const TokenValue value(id.value);
        for (std::size_t reading = 0, count = readings_.size(); reading < count; ++reading) {
            extend(reading, candidate.oracle, id.cell, value);
            if (readings_.size() > kMostReadings) {
                return {};
            }
        }
    }
    if (!twinCells_.empty()) {
        keepThoseThatMatter(candidate.timed.example());
    }
    return readings_;
}

void IdReader::extend(std::size_t reading, const Oracle& oracle, int cell, const TokenValue& value) {
    numbers_.clear();
    for (const KnownToken& token : std::views::reverse(oracle.tokens())) {
        if (token.has(value)) {
            numbers_.push_back(token.number);
        }
    }
    const std::vector<TokenSighting>& sightings = readings_[reading].sightings;
    if (const auto same = std::ranges::find(sightings, value, &TokenSighting::value); same != sightings.end()) {
        numbers_.push_back(same->number);
    }
    const bool isKnown = !numbers_.empty();
    if (numbers_.size() > 1 && (twinCells_.empty() || twinCells_.back() != cell)) {
        twinCells_.push_back(cell);
    }
    if (!isKnown) {
        std::int64_t lowest = oracle.tokens().empty() ? kNoToken : std::min(kNoToken, oracle.tokens().front().number);
        for (const TokenSighting& sighting : sightings) {
            lowest = std::min(lowest, sighting.number);
        }
        numbers_.push_back(lowest - 1);
        for (const KnownToken& token : oracle.tokens()) {
            if (!token.isSeen && std::ranges::count(sightings, token.number, &TokenSighting::number) == 0) {
                numbers_.push_back(token.number);
            }
        }
    }
    for (std::size_t i = numbers_.size(); i-- > 0;) {
        Reading& extended = i == 0 ? readings_[reading] : readings_.emplace_back(Reading(readings_[reading]));
        extended.stimulus.arguments.cells[cell] = numbers_[i];
        if (!isKnown) {
            extended.sightings.push_back({numbers_[i], value});
        }
    }
}

std::uint64_t IdReader::effectOf(const Configuration& before, const Stimulus& stimulus, int cell) {
    EffectHash effect;
    executor_.load(before);
    effect.add(executor_.send(stimulus.input, stimulus.arguments, &effect) ? 1 : 0);
    for (const int transition : executor_.fired()) {
        effect.add(transition);
    }
    // Nor is storing an id an effect of its own.
    auto nextToken = tokenCells_.begin();
    for (int i = 0; i < std::ssize(before.variables.cells); ++i) {
        const bool isToken = nextToken != tokenCells_.end() && *nextToken == i;
        nextToken += isToken ? 1 : 0;
        const Cell now = executor_.cell(i);
        effect.add(isToken && now != before.variables.cells[i] && now == stimulus.arguments.cells[cell] ? kNeverIssued
                                                                                                        : now);
    }
    return effect.sum;
}

void IdReader::keepThoseThatMatter(const Configuration& before) {
    int most = 0;
    std::size_t kept = 0;
    for (Reading& reading : readings_) {
        int mattering = 0;
        for (const int cell : twinCells_) {
            const std::uint64_t effect = effectOf(before, reading.stimulus, cell);
            const Cell own = std::exchange(reading.stimulus.arguments.cells[cell], kNeverIssued);
            mattering += effectOf(before, reading.stimulus, cell) != effect ? 1 : 0;
            reading.stimulus.arguments.cells[cell] = own;
        }
        kept = mattering > most ? 0 : kept;
        most = std::max(most, mattering);
        if (mattering == most) {
            std::swap(readings_[kept++], reading);
        }
    }
    readings_.resize(kept);
}

} // namespace pathfront::inline system
