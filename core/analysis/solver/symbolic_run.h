#pragma once

#include "core/analysis/solver/terms.h"
#include "core/engine/fault.h"
#include "core/engine/machine.h"

#include <functional>

// A symbolic run executes transitions on terms instead of values, and collects what must hold for the machine to do the
// same. It is textbook symbolic execution, and the only encoding of the typed tree: paths, single steps and Horn
// clauses are all made with it. The branches of an action are merged into conditional terms, so the terms grow with the
// code that is run and the cells that it touches, and not with the number of ways through it.

namespace pathfront::inline analysis {

/// It is a copyable value, so that a run can branch.
class SymbolicRun {
public:
    /// One thing that the run needs.
    struct Requirement {
        enum class Kind {
            Holds,      ///< the guard of `transition`, or a watch
            Fails,      ///< the guard of `transition`, which would otherwise fire first
            Action,     ///< of `transition` ends without a fault
            Invariants, ///< hold
        };

        Kind kind = Kind::Holds;
        int transition = -1; ///< -1 for a watch and for the invariants
        int step = 0;        ///< how many inputs had come
        Term condition = Term::True;
        bool avoidsFault = false; ///< part of it is that something does not fault
    };

    /// An operation that may fault.
    struct Hazard {
        Fault fault;
        Term condition = Term::False; ///< that the run gets there and it does
    };

    /// One scalar among an input's arguments.
    struct Argument {
        Leaf leaf;
        Term unknown = Term::False; ///< its value, or its place among the choices of its domain
        /// Of a string without a domain: 0 if it is `unknown`, or its place among Machine::namedStrings(), from 1.
        std::optional<Term> naming;
    };

    struct SymbolicInput {
        int input = 0;
        std::vector<Argument> arguments;
    };

    struct Emission {
        int output = 0;
        Term condition = Term::True; ///< that the branch of the action which has it is taken
        std::vector<Term> scalars;   ///< of all its arguments
        bool operator==(const Emission&) const = default;
    };

    /// `variables` gives the term that a cell of the variables starts with. The labels of the unknowns that the run
    /// makes itself start at the number of those cells.
    SymbolicRun(Terms& terms, const Machine& machine, std::function<Term(int)> variables);
    SymbolicRun(Terms& terms, const Machine& machine, const Cells& variables);

    /// No inputless transition fires in a state.
    void rest(int state);
    /// The same but for time-outs, and the invariants hold: what is true before each input and each time-out.
    void pause(int state);
    /// An input comes with unknown arguments.
    void receive(int input);
    /// Both of those, unless it is kNoInput.
    void await(int state, int input);
    /// The same in a run that has kept the invariants, which it must before an input or a time-out.
    void approach(int state, int input, bool timed);
    /// No transition that is tried before this one fires.
    void reach(int transition);
    /// Its guard holds and its action runs.
    void fire(int transition);
    /// Both of those, without the guards that its own already makes false.
    void fireBeforeRivals(int transition);
    /// The guard of a transition comes out as wanted, without a fault.
    void requireGuard(int transition, bool wanted);
    /// A condition on the variables and the arguments of the last input holds, without a fault.
    void requireCondition(const Expr& condition, int input);

    /// All requirements together.
    Term condition() const { return condition_; }

    /// That the run ends in a fault at one of its hazards from `first` on. Without `fault`, in any, a broken invariant
    /// too.
    Term faultsSince(std::size_t first, const Fault& fault = {}) const;

    const std::vector<Requirement>& requirements() const { return requirements_; }

    const std::vector<Hazard>& hazards() const { return hazards_; }

    const std::vector<SymbolicInput>& receptions() const { return receptions_; }

    const std::vector<Emission>& emissions() const { return emissions_; }

    Term variable(int cell) const;

    /// The cells that the run may have changed.
    const std::map<int, Term>& written() const { return written_; }

    /// A term for each scalar of a value.
    static std::vector<Term> termsOf(Terms& terms, const Value& value, const Type& type);

private:
    friend class TermEvaluator;

    void require(Requirement::Kind kind, int transition, Term faultless, Term condition = Term::True);
    Term withNamedStrings(Argument& argument);

    Terms* terms_;
    const Machine* machine_;
    std::function<Term(int)> initial_;
    std::map<int, Term> written_;
    std::vector<Term> arguments_;
    int nextLabel_;
    Term condition_ = Term::True;
    std::vector<Requirement> requirements_;
    std::vector<Hazard> hazards_;
    std::vector<SymbolicInput> receptions_;
    std::vector<Emission> emissions_;
};

} // namespace pathfront::inline analysis
