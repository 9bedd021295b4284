#include "ui/classroom/narration.h"

#include <algorithm>

namespace pathfront::inline classroom {

QString Narration::title(Stage stage) {
    const std::array<QString, kStageCount> titles{tr("String"),    tr("Mutate"), tr("Evaluate"), tr("Archive"),
                                                  tr("Objective"), tr("Rank"),   tr("Chances"),  tr("Move")};
    return titles[static_cast<int>(stage)];
}

QString Narration::percent(double chance) {
    return chance < 0.001 ? tr("<0.1%") : tr("%L1%").arg(100 * chance, 0, 'f', 1);
}

QString Narration::sentence(const Walk& walk) {
    const Round& round = walk.round();
    const ShownNeighbour& best = *std::ranges::find(round.neighbours, 1, &ShownNeighbour::rank);
    switch (walk.stage()) {
    case Stage::String: return ofString(walk);
    case Stage::Mutate:
        return (round.isCutShort
                    ? tr("The evaluations for this start are nearly spent: there is room for only %1 of the "
                         "neighbours.")
                    : tr("Each species in turn takes another value, which makes %1 neighbours with one change each."))
            .arg(round.neighbours.size());
    case Stage::Evaluate:
        return walk.shape().isModel
                   ? tr("Each neighbour runs on the model: F1 falls as it fires the target and what affects the "
                        "target, "
                        "and F2 falls as it gets shorter.")
                   : tr("Each neighbour gets two scores, and lower is better: F1 adds up xʸ, and F2 adds up (x − 2)ʸ.");
    case Stage::Archive: return ofArchive(round);
    case Stage::Objective:
        return (round.number == 1 && !walk.shape().isModel
                    ? tr("One objective is drawn by the toss of a coin, and in the paper it is F%1.")
                    : tr("The toss of a coin picks F%1, so the other objective has no say in this round."))
            .arg(round.objective + 1);
    case Stage::Rank:
        return tr("The neighbours line up by F%1, with the lowest, %2, at rank 1 and equal ones in random order.")
            .arg(round.objective + 1)
            .arg(walk.shape().format(best.objectives[round.objective]));
    case Stage::Chances:
        return tr("Rank k weighs k to the power −τ, so at τ = %L1 the best neighbour has a chance of %2.")
            .arg(round.tau)
            .arg(percent(best.chance));
    case Stage::Move: break;
    }
    return ofMove(walk);
}

QString Narration::ofString(const Walk& walk) {
    const Round& round = walk.round();
    if (round.number == 1) {
        return walk.shape().isModel
                   ? tr("The search starts from a random string of species: a length, that many inputs, and a value "
                        "for each parameter.")
                   : tr("The paper starts from this string of species: a length, that many numbers x, and one power "
                        "y.");
    }
    return round.isFresh ? tr("Restart: the search drops its string for a new random one, and keeps only the archive.")
                         : tr("The chosen neighbour is now the current string, and round %1 begins.").arg(round.number);
}

QString Narration::ofArchive(const Round& round) {
    const auto joined = std::ranges::count(round.neighbours, true, &ShownNeighbour::archived);
    if (joined == 0) {
        return tr(
            "The archive stays as it is: for every neighbour, it holds a string at least as good in both scores.");
    }
    const auto dropped = std::ssize(round.archiveBefore) + joined - std::ssize(round.archive);
    const QString taken = joined == 1 ? tr("one neighbour") : tr("%1 neighbours").arg(joined);
    return dropped == 0 ? tr("The archive keeps only strings that no other beats, and takes in %1.").arg(taken)
                        : tr("The archive takes in %1, and drops %2 of its own, now beaten.").arg(taken).arg(dropped);
}

QString Narration::ofMove(const Walk& walk) {
    const Round& round = walk.round();
    const ShownNeighbour& chosen = round.neighbours[round.chosen];
    const double from = round.parent.objectives[round.objective];
    const double to = chosen.objectives[round.objective];
    const QString told =
        to < from ? tr("Rank %1 is drawn, and the search moves there: F%2 improves to %3.")
        : to > from
            ? tr("Rank %1 is drawn, and the search moves although F%2 worsens to %3: that is how it leaves dead ends.")
            : tr("Rank %1 is drawn, and the search moves sideways: F%2 stays at %3.");
    return told.arg(chosen.rank).arg(round.objective + 1).arg(walk.shape().format(to));
}

} // namespace pathfront::inline classroom
