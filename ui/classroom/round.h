#pragma once

#include "core/model/source.h"

#include <QStringList>

#include <array>
#include <vector>

namespace pathfront::inline classroom {

using ObjectivePair = std::array<double, 2>;

/// What the strings of a problem look like.
struct StringShape {
    int longest = 0;
    QStringList symbols; ///< every value of a variable species
    QStringList fixedNames;
    bool isModel = false;

    QString format(double objective) const { return QString::number(objective, 'f', isModel ? 3 : 0); }
};

/// A string in words, without its fixed species.
struct ShownString {
    QStringList variable;
    ObjectivePair objectives{};
    std::vector<ElementId> path;
};

struct ShownNeighbour : ShownString {
    enum class Part { Length, Variable, Fixed };

    Part part = Part::Length; ///< this and the next say which species changed
    int index = 0;
    QString fixedValue;
    int rank = 0;
    double chance = 0;
    bool archived = false; ///< it is in the archive after this round
};

/// All that one step of M-GEO_vsl did.
struct Round {
    int number = 1;
    int start = 1; ///< which random string it descends from
    bool isFresh = false;
    bool isCutShort = false; ///< a restart fell due before every neighbour was evaluated
    double tau = 0;
    std::int64_t evaluations = 0; ///< so far, with its own
    ShownString parent;
    QStringList fixed;
    std::vector<ShownNeighbour> neighbours;
    int objective = 0;
    int chosen = 0;
    std::vector<ObjectivePair> archiveBefore;
    std::vector<ObjectivePair> archive;
};

/// A round is told in these parts.
enum class Stage { String, Mutate, Evaluate, Archive, Objective, Rank, Chances, Move };

inline constexpr int kStageCount = static_cast<int>(Stage::Move) + 1;

} // namespace pathfront::inline classroom
