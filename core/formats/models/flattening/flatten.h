#pragma once

#include "core/formats/model_formats.h"

#include <map>

// Flattening turns a statechart into a flat model that behaves the same, for formats that have no hierarchy. It is the
// textbook product construction: each set of states that can be active together becomes one state, and so does each
// such set with events that wait, which is left at once. Histories become variables. The result can be exponential in
// the number of regions, so its size is limited.

namespace pathfront::inline formats {

struct FlatModel {
    Model model;                 ///< as if written
    std::vector<Remark> remarks; ///< without lines; each names a state or a transition of the statechart, or nothing
    std::map<std::string, std::string> timeOutInputs; ///< by the time-out's name, if an input stands for it
};

/// Without `hasTime`, and wherever a state's clock would have to outlast a flat state, a time-out becomes an input. The
/// statechart is as written. Throws InputError if the result would be too large.
FlatModel flattened(const Model& chart, bool hasTime);

/// What a writer of flat models gives for any model.
WrittenModel writtenFlat(const SyntaxTree& syntax, const Model& model, bool hasTime,
                         WrittenModel (*write)(const SyntaxTree&, const Model&));

} // namespace pathfront::inline formats
