#pragma once

#include "core/generate/mutants/mutant.h"

namespace pathfront::inline generate {

/// Something that a mutant has in place of a part of the model.
template <typename Part>
struct Change {
    MutantKind kind = MutantKind::Comparison;
    std::string words;
    Span span;
    Part part;
};

/// Works out the changes to the parts of one transition or function.
class MutationOperators {
public:
    MutationOperators(const Model& model, const std::vector<Field>& parameters)
        : model_(model), parameters_(parameters) {}

    /// Of a function's body, a guard or the condition of an `if`: each is the whole of it.
    std::vector<Change<Expr>> changesOf(const Expr& whole) const;
    /// Of anything but a written `if`. Nothing stands for dropping it.
    std::vector<Change<std::optional<Statement>>> changesOf(const Statement& statement) const;

    /// Only of the value that it assigns, which is written in the statement with that spelling.
    std::vector<Change<std::optional<Statement>>> changesOfValue(const Statement& assignment,
                                                                 const std::string& spelling) const;

    /// Whether it could matter which of two statements comes first.
    bool mayBeSwapped(const Statement& first, const Statement& second) const;
    std::string print(const Expr& expr) const;
    std::string print(const Statement& statement) const;

private:
    std::vector<Change<std::optional<Statement>>> changesOfPart(const Statement& whole, Expr& (*partOf)(Statement&),
                                                                const std::string& spelling) const;
    std::vector<Change<std::optional<Statement>>> changesOfCollectionChange(const Statement& statement) const;
    std::vector<Statement> withOtherOutputs(const Statement& emit) const;
    std::optional<Statement> withOtherPlace(const Statement& assignment) const;
    std::optional<Statement> withOtherStore(const Statement& assignment) const;

    const Model& model_;
    const std::vector<Field>& parameters_;
};

} // namespace pathfront::inline generate
