#include "core/generate/suites/suite_pass.h"

#include "core/generate/faults/invariants.h"
#include "core/generate/fingerprint.h"
#include "core/generate/mutants/mutant_search.h"
#include "core/generate/mutants/mutant_verdicts.h"
#include "core/generate/mutants/schema_builder.h"
#include "core/generate/suites/compaction.h"
#include "core/generate/suites/coverage.h"
#include "core/generate/suites/criteria.h"
#include "core/generate/suites/deadline_tests.h"
#include "core/generate/suites/endings.h"
#include "core/generate/suites/first_token.h"
#include "core/generate/suites/margin.h"
#include "core/generate/suites/negative.h"
#include "core/generate/suites/shorten.h"
#include "core/generate/suites/test_names.h"
#include "core/generate/suites/test_tags.h"
#include "core/model/choices.h"
#include "core/model/input_error.h"
#include "core/model/margin.h"
#include "core/model/name_table.h"
#include "core/search/inner_job.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>

namespace pathfront::inline generate {
namespace {

class SuitePass {
public:
    SuitePass(const MachineRef& machine, const SuiteOptions& options, FaultLog& faults, Job& job,
              const std::function<void(const SuiteProgress&)>& report)
        : machine_(machine), options_(options), faults_(faults), job_(job), report_(report) {}

    SuiteResult run() && {
        addSureTests();
        findTests();
        if (coverages_.empty()) {
            result_.invariants = checkInvariants(machine_, faults_, job_);
        }
        if (options_.negative) {
            addNegatives(std::ranges::none_of(criteria_, countsMutants));
        }
        if (options_.endIn) {
            addEndings();
            compact(true);
        }
        leadWithAToken();
        fitWaits();
        conclude();
        return std::move(result_);
    }

private:
    enum class Role {
        Promised,
        Tried,  ///< its goals have no say in the outcome
        Helping ///< it only finds ways for the mutants
    };

    struct Coverage {
        Criterion criterion = Criterion::Transitions;
        Role role = Role::Promised;
        GoalSet goals;
        InitialCoverage found;
        std::vector<Goal> verdicts;
        std::set<std::size_t> endless; ///< goals whose verdict holds only for tests that end in the state
    };

    struct NewTest {
        Inputs inputs;
        std::string goal; ///< the one goal that it was made for, if any
        std::string note;
        bool isFixed = false; ///< it must stay as it is
    };

    bool asks(Criterion criterion) const { return std::ranges::count(criteria_, criterion) > 0; }

    int maxLength() const { return options_.maxLength.value_or(PathQuery::kNoLimit); }

    std::vector<std::pair<Criterion, Role>> plan() const {
        std::vector<std::pair<Criterion, Role>> all;
        const auto add = [&](Criterion criterion, Role role) {
            if (descriptionOf(criterion).instrument != nullptr &&
                std::ranges::count(all, criterion, &std::pair<Criterion, Role>::first) == 0) {
                all.emplace_back(criterion, role);
            }
        };
        if (asks(Criterion::Default)) {
            add(Criterion::Transitions, Role::Promised);
            add(Criterion::Goals, Role::Promised);
        }
        std::ranges::for_each(criteria_, [&](Criterion criterion) { add(criterion, Role::Promised); });
        for (const Criterion criterion : {Criterion::Values, Criterion::Branches, Criterion::Boundaries}) {
            if (asks(Criterion::Default)) {
                add(criterion, Role::Tried);
            }
        }
        // A system often keeps a list in several forms, such as items and a count, and one change may miss one of them.
        const auto isList = [](const Variable& variable) { return !variable.hidden && holdsList(*variable.type); };
        if (asks(Criterion::Default) && std::ranges::any_of(machine_->model().variables, isList)) {
            add(Criterion::DefUse, Role::Tried);
        }
        return all;
    }

    void findTests() {
        const bool seeksMutants = std::ranges::any_of(criteria_, countsMutants);
        // Without outputs there is nothing for the default suite to show a mutant by.
        if (asks(Criterion::Mutants) || (seeksMutants && !machine_->model().outputs.empty())) {
            catchMutants();
        }
        for (const auto& [criterion, role] : plan()) {
            fitWaits();
            cover(criterion, role);
        }
        fitWaits();
        if (seeksMutants || criteria_.size() > 1) {
            compact(false);
        }
    }

    // A test loses its goals once the system chooses otherwise, so as many as possible go into tests without a choice.
    void addSureTests() {
        if (machine_->model().choices.empty()) {
            return;
        }
        const MachineRef sure = std::make_shared<Machine>(withChoicesForbidden(machine_->model()));
        const SuiteOptions asked{.criterion = options_.criterion,
                                 .maxLength = options_.maxLength,
                                 .existing = options_.existing,
                                 .seed = options_.seed,
                                 .joined = options_.joined,
                                 .margin = options_.margin};
        FaultLog unreported;
        const std::function<void(const SuiteProgress&)> silence = [](const SuiteProgress&) {};
        SuitePass pass(sure, asked, unreported, job_, silence);
        pass.isForSureTests_ = true;
        pass.findTests();
        result_.evaluations += pass.result_.evaluations;
        for (NewTest& test : pass.tests_) {
            tests_.push_back({translate(*sure, *machine_, std::move(test.inputs)), std::move(test.goal), "", true});
        }
    }

    /// The existing ones first.
    std::vector<Inputs> allTests() const {
        std::vector<Inputs> all = options_.existing;
        std::ranges::transform(tests_, std::back_inserter(all), &NewTest::inputs);
        return all;
    }

    /// `share` is of the stage in hand.
    void post(double share) {
        const double stages = static_cast<double>(plan().size()) + (asks(Criterion::Default) ? 4 : 0) +
                              (asks(Criterion::Mutants) ? 4 : 0);
        progress_.progress = std::min(1.0, (stagesDone_ + share) / std::max(stages, 1.0));
        report_(progress_);
    }

    void post(std::size_t goals, std::ptrdiff_t covered, std::ptrdiff_t infeasible, double weight) {
        progress_ = {static_cast<int>(goals), static_cast<int>(covered), static_cast<int>(infeasible)};
        post(weight * static_cast<double>(covered + infeasible) / std::max(progress_.goals, 1));
    }

    static std::vector<bool> unmetBy(const GoalSet& goals, std::span<const Inputs> tests) {
        std::vector<bool> unmet;
        for (const std::optional<Hit>& hit : coverageOf(goals, tests)) {
            unmet.push_back(!hit);
        }
        return unmet;
    }

    /// By goal.
    std::map<std::size_t, Goal> settledIn(const Coverage& own) const {
        std::map<std::string_view, const Goal*> byName;
        for (const Goal& verdict : options_.settled) {
            if (verdict.criterion == nameIn(criterionNames(), own.criterion)) {
                byName[verdict.name] = &verdict;
            }
        }
        std::map<std::size_t, Goal> settled;
        for (std::size_t goal = 0; goal < own.goals.goals().size() && !byName.empty(); ++goal) {
            if (const auto found = byName.find(own.goals.goals()[goal].name); found != byName.end()) {
                settled[goal] = *found->second;
            }
        }
        return settled;
    }

    Coverage& search(Criterion criterion, Role role, InstrumentedModel instrumented) {
        constexpr double kShareOfStage = 0.6; ///< shortening has the rest
        Coverage& own = coverages_.emplace_back(Coverage{criterion, role, {machine_, std::move(instrumented)}});
        InitialCoverageOptions asked{unmetBy(own.goals, allTests()), maxLength()};
        const auto given = std::count(asked.wanted.begin(), asked.wanted.end(), false);
        const std::map<std::size_t, Goal> settled = settledIn(own);
        for (const std::size_t goal : settled | std::views::keys) {
            asked.wanted[goal] = false;
        }
        if (role == Role::Tried) {
            asked.share =
                std::min(budgets::kShareOfTriedGoals,
                         budgets::kGoalsTriedInFull / static_cast<double>(std::ssize(asked.wanted) - given + 1));
        } else if (role == Role::Promised && !asked.wanted.empty()) {
            asked.report = [&](int met, int infeasible) {
                post(asked.wanted.size(), given + met, infeasible, kShareOfStage);
            };
            asked.report(0, 0);
        }
        own.found = initialCoverage(own.goals, asked, job_);
        result_.evaluations += own.found.evaluations;
        // Before the tests are shortened, so that a time limit costs inputs and not verdicts.
        logFaults(own.found, faults_);
        if (coverages_.size() == 1 && !isForSureTests_) {
            result_.invariants = checkInvariants(machine_, faults_, job_);
        }
        // Telling blocked goals from infeasible ones is costly, and of no use for those that are not promised.
        if (isForSureTests_ || (role == Role::Tried && !faults_.reports().empty())) {
            std::ranges::transform(own.goals.goals(), std::back_inserter(own.verdicts), [](const CoverGoal& goal) {
                return Goal{goal.name, GoalStatus::Unknown, "the model has a fault, so no proof was sought"};
            });
        } else {
            own.verdicts = verdictsOn(own.found, result_.invariants, faults_, job_);
        }
        for (const auto& [goal, verdict] : settled) {
            own.verdicts[goal] = verdict;
        }
        addDeadlineTests(own);
        return own;
    }

    void addDeadlineTests(const Coverage& own) {
        std::vector<bool> wanted(own.goals.goals().size(), true);
        for (const Inputs& test : allTests()) {
            std::ranges::for_each(deadlinesShownBy(own.goals, own.goals.toCopy(test)),
                                  [&](int goal) { wanted[goal] = false; });
        }
        for (const DeadlineTest& test : deadlineTests(own.found, wanted, job_)) {
            deadlineTests_.push_back({own.goals.toReal(test.inputs), own.goals.goals()[test.goal].name, "", true});
        }
        if (asks(Criterion::Default) && own.criterion == Criterion::Transitions && options_.existing.empty()) {
            for (const CancellationTest& test : cancellationTests(own.found, job_)) {
                deadlineTests_.push_back({own.goals.toReal(test.inputs), test.name, "", true});
            }
        }
    }

    /// Null if there is nothing to do, or if a criterion that is only tried has too many goals.
    const Coverage* coverageFor(Criterion criterion, Role role) {
        const auto known = std::ranges::find_if(
            coverages_, [&](const Coverage& each) { return each.criterion == criterion && each.role == role; });
        if (known != coverages_.end()) {
            return &*known;
        }
        try {
            if (role == Role::Promised || job_.proceed()) {
                InstrumentedModel instrumented = instrument(*machine_, criterion);
                if (!instrumented.goals.empty() || coverages_.empty()) {
                    return &search(criterion, role, std::move(instrumented));
                }
            }
        } catch (const InputError&) {
            if (role == Role::Promised) {
                throw;
            }
        }
        return nullptr;
    }

    void cover(Criterion criterion, Role role) {
        if (const Coverage* own = coverageFor(criterion, role)) {
            std::vector<Inputs> given = allTests();
            std::ranges::transform(deadlineTests_, std::back_inserter(given), &NewTest::inputs);
            std::mutex mutex;
            const Shortened best =
                shorten(own->found, unmetBy(own->goals, given), options_.seed, job_, [&](double share) {
                    const std::scoped_lock lock(mutex);
                    post(0.6 + 0.4 * share);
                });
            result_.evaluations += best.evaluations;
            for (const Inputs& test : best.tests) {
                tests_.push_back({own->goals.toReal(test)});
            }
            std::ranges::move(std::exchange(deadlineTests_, {}), std::back_inserter(tests_));
        }
        ++stagesDone_;
    }

    void catchMutants() {
        constexpr int kStages = 3;
        const bool toursTransitions = asks(Criterion::Default) || asks(Criterion::Transitions);
        const Coverage& ways =
            toursTransitions ? *coverageFor(Criterion::Transitions, Role::Promised)
                             : search(Criterion::Transitions, Role::Helping, instrumentTransitions(machine_->model()));
        // What decides the outcome comes first, in case the time runs out.
        for (const auto& [criterion, role] : plan()) {
            if (role == Role::Promised) {
                coverageFor(criterion, role);
            }
        }
        std::ranges::move(std::exchange(deadlineTests_, {}), std::back_inserter(tests_));
        std::vector<Inputs> tours = options_.existing;
        std::ranges::transform(ways.found.tests, std::back_inserter(tours),
                               std::bind_front(&GoalSet::toReal, &ways.goals));
        try {
            mutants_ = searchMutants(
                machine_,
                {.wanted = asks(Criterion::Default) ? Exposure::Outputs : Exposure::State,
                 .guide = std::make_shared<Machine>(instrument(*machine_, Criterion::Boundaries).model),
                 .maxLength = maxLength(),
                 .existing = allTests(),
                 .seed = options_.seed,
                 .closed = ways.found.tourContext.closed,
                 .tours = std::move(tours),
                 .report = [this](int all, int caught, int proved) { post(all, caught, proved, kStages); }},
                job_);
        } catch (const InputError&) {
            // With too many mutants, the default suite is still one for its other criteria.
            if (asks(Criterion::Mutants)) {
                throw;
            }
            return;
        }
        result_.evaluations += mutants_->evaluations;
        for (Inputs& test : mutants_->tests) {
            tests_.push_back({std::move(test)});
        }
        stagesDone_ += kStages;
    }

    void compact(bool keepsTestsWhole) {
        CompactionRequest request{.machine = machine_,
                                  .fixed = options_.existing,
                                  .maxLength = maxLength(),
                                  .seed = options_.seed,
                                  .keepsTestsWhole = keepsTestsWhole};
        for (const Coverage& each : coverages_) {
            request.goals.insert(request.goals.end(), each.role == Role::Helping ? 0 : 1, &each.goals);
        }
        std::vector<NewTest> fixed;
        for (const NewTest& test : tests_) {
            (test.isFixed ? request.fixed : request.tests).push_back(test.inputs);
            fixed.insert(fixed.end(), test.isFixed ? 1 : 0, test);
        }
        request.mutants = mutants_ ? &mutants_->score.mutants : nullptr;
        if (std::optional<std::vector<Inputs>> compacted = compactSuite(request, job_)) {
            tests_.clear();
            for (Inputs& test : *compacted) {
                tests_.push_back({std::move(test)});
            }
            tests_.insert(tests_.end(), fixed.begin(), fixed.end());
        }
    }

    // A mutant may take an input that the model ignores, and then no longer be caught.
    void addNegatives(bool mayExtend) {
        NegativeOptions asked{.existing = options_.existing,
                              .maxLength = maxLength(),
                              .seed = options_.seed,
                              .invariants = result_.invariants};
        for (const NewTest& test : tests_) {
            (mayExtend ? asked.extendable : asked.existing).push_back(test.inputs);
        }
        NegativeTests found = addNegativeTests(machine_, asked, faults_, job_);
        result_.evaluations += found.evaluations;
        for (std::size_t i = 0; i < found.tests.size(); ++i) {
            (i < asked.extendable.size() ? tests_[i] : tests_.emplace_back()).inputs = std::move(found.tests[i]);
        }
        coverages_.push_back({options_.criterion == Criterion::Default ? Criterion::Transitions : options_.criterion,
                              Role::Promised,
                              {machine_, instrumentIgnoredInputs(*machine_)},
                              {},
                              std::move(found.verdicts)});
    }

    void fitWaits() {
        for (NewTest& test : marginOf(machine_->model()) > 0 ? std::span(tests_) : std::span<NewTest>()) {
            test.inputs = withWaitsFitted(machine_, test.inputs);
        }
    }

    void leadWithAToken() {
        if (!machine_->takesTokens() || firstTokenIn(machine_, options_.existing) != FirstToken::None) {
            return;
        }
        std::vector<FirstToken> firsts;
        firsts.reserve(tests_.size());
        for (const NewTest& test : tests_) {
            firsts.push_back(firstTokenIn(machine_, {&test.inputs, 1}));
        }
        const auto leader = std::ranges::find(firsts, FirstToken::Given) - firsts.begin();
        if (leader <= std::ranges::find(firsts, FirstToken::Sent) - firsts.begin()) {
            return;
        }
        if (leader == std::ssize(firsts)) {
            std::optional<Inputs> way = wayToAToken(machine_, job_.stopToken());
            if (!way || (options_.endIn && !TestEnder(machine_, *options_.endIn, maxLength()).end(*way)) ||
                std::ssize(*way) > maxLength()) {
                return;
            }
            tests_.push_back({*way, "", "Shows what a token looks like, so that later tests can send a false one."});
        }
        std::rotate(tests_.begin(), tests_.begin() + leader, tests_.begin() + leader + 1);
    }

    void addEndings() {
        const std::vector<Inputs> before = allTests();
        TestEnder ender(machine_, *options_.endIn, maxLength());
        std::erase_if(tests_, [&](NewTest& test) { return !ender.end(test.inputs); });
        for (Coverage& each : coverages_) {
            if (each.role != Role::Promised) {
                continue;
            }
            const std::vector<bool> unmetBefore = unmetBy(each.goals, before);
            std::vector<bool> lost = unmetBy(each.goals, allTests());
            for (int goal = 0; goal < std::ssize(lost); ++goal) {
                if (!lost[goal] || unmetBefore[goal]) {
                    continue;
                }
                each.verdicts[goal] = ender.verdictOn(each.goals, goal);
                const bool isOpen = each.verdicts[goal].status == GoalStatus::Unknown && job_.proceed();
                if (std::optional<Inputs> test =
                        isOpen ? ender.testFor(each.goals, goal, job_.stopToken()) : std::nullopt) {
                    tests_.push_back({std::move(*test)});
                    lost = unmetBy(each.goals, allTests());
                }
                each.endless.insert(goal);
            }
        }
    }

    /// A proof without its criterion is not taken up by a later search.
    Goal completed(Goal verdict, Criterion criterion, bool isEndless = false) {
        if (verdict.status == GoalStatus::Covered) {
            return {std::move(verdict.name), GoalStatus::Covered};
        }
        const bool isProved = verdict.status != GoalStatus::Unknown;
        if (isProved) {
            verdict.fingerprint = fingerprint();
        }
        if (isProved ? !isEndless : criteria_.size() > 1 || asks(Criterion::Default)) {
            verdict.criterion = nameIn(criterionNames(), criterion);
        }
        if (verdict.status == GoalStatus::Unknown && verdict.reason.empty()) {
            verdict.reason = job_.stopToken().stop_requested()
                                 ? "the search was stopped before it was settled"
                                 : "no test or proof came from tours, random walks or the solver; more effort may help";
        }
        return verdict;
    }

    const std::string& fingerprint() {
        if (fingerprint_.empty()) {
            fingerprint_ = fingerprintOf(machine_->model());
        }
        return fingerprint_;
    }

    // A goal is covered only if the final tests, executed once more, meet it.
    void concludeGoals(const std::vector<Inputs>& tests) {
        for (Coverage& each : coverages_) {
            const std::vector<bool> unmet =
                each.role == Role::Helping ? std::vector<bool>() : unmetBy(each.goals, tests);
            for (std::size_t i = 0; i < unmet.size(); ++i) {
                Goal verdict = each.verdicts[i];
                verdict.status = unmet[i] ? verdict.status : GoalStatus::Covered;
                if (marginOf(machine_->model()) > 0 && verdict.reason.empty() && job_.proceed() &&
                    each.goals.goals()[i].moment != CoverGoal::Moment::Other) {
                    verdict.reason = "each wait that was found for it ends too near another deadline";
                }
                if (each.role == Role::Promised) {
                    result_.verdicts.push_back(completed(std::move(verdict), each.criterion, each.endless.contains(i)));
                    result_.elements.push_back(each.goals.goals()[i].element);
                } else if (unmet[i]) {
                    result_.otherVerdicts.push_back(completed(std::move(verdict), each.criterion));
                }
            }
        }
    }

    void concludeMutants(const std::vector<Inputs>& tests) {
        // What a search has seen holds for the final tests too, unless an ending has cut them back.
        bool isScored = mutants_ && !options_.endIn;
        if (!mutants_ && job_.proceed() && !machine_->model().outputs.empty()) {
            mutants_ = proveMutantsCheaply(machine_, job_);
        }
        if (!mutants_) {
            return;
        }
        withGraceAfterAStop(job_, [&](Job& own) {
            MutationScore score = scoreMutants(machine_, mutants_->score.mutants, tests, own);
            if (own.proceed()) {
                mutants_->score = std::move(score);
                isScored = true;
            }
        });
        if (!isScored) {
            std::ranges::fill(mutants_->score.best, Exposure::None);
        }
        const std::vector<Goal> none;
        const Coverage* ways = coverages_.empty() ? nullptr : &coverages_.front();
        const MutantVerdicts judged{
            *mutants_, machine_->model(),
            ways != nullptr && ways->criterion == Criterion::Transitions ? ways->verdicts : none, faults_};
        if (isScored) {
            result_.mutants = judged.tally();
            result_.mutants->fingerprint = fingerprint();
        }
        for (int i = 0; asks(Criterion::Mutants) && i < std::ssize(mutants_->score.mutants); ++i) {
            result_.verdicts.push_back(completed(judged.asGoal(i), Criterion::Mutants));
            result_.elements.push_back(mutants_->score.mutants[i].element);
        }
    }

    void conclude() {
        const std::vector<Inputs> tests = allTests();
        concludeGoals(tests);
        concludeMutants(tests);
        const std::string criterion = nameIn(criterionNames(), options_.criterion);
        const std::vector<std::string> names =
            asks(Criterion::Default) ? namesOfTests(machine_, tests, mutants_ ? mutants_->score : MutationScore())
                                     : std::vector<std::string>();
        std::set<std::string> taken;
        for (const NewTest& made : tests_) {
            const std::size_t place = options_.existing.size() + result_.tests.size();
            const std::string name = !made.goal.empty() ? made.goal
                                     : names.empty()    ? fmt::format("{}-{}", criterion, place + 1)
                                                        : names[place];
            TestCase& test = result_.tests.emplace_back(TestCase{.name = claimName(name, taken),
                                                                 .goal = made.goal.empty() ? criterion : made.goal,
                                                                 .note = made.note,
                                                                 .trace = traceOf(machine_, made.inputs)});
            test.id = stableId(test.goal, test.trace);
        }
        tagTests(machine_, result_.tests);
        result_.faults = faults_.distinct(machine_->model());
        markBrokenInvariants(machine_->model(), result_.faults, result_.invariants);
    }

    const MachineRef& machine_;
    const SuiteOptions& options_;
    FaultLog& faults_;
    Job& job_;
    const std::function<void(const SuiteProgress&)>& report_;
    std::vector<Criterion> criteria_ = options_.criteria();
    std::deque<Coverage> coverages_;
    std::optional<MutantSearchResult> mutants_;
    std::vector<NewTest> tests_;
    std::vector<NewTest> deadlineTests_; ///< that are still to join the others

    bool isForSureTests_ = false;
    std::string fingerprint_;
    SuiteProgress progress_;
    int stagesDone_ = 0;
    SuiteResult result_;
};

} // namespace

SuiteResult makeSuitePass(const MachineRef& machine, const SuiteOptions& options, FaultLog& faults, Job& job,
                          const std::function<void(const SuiteProgress&)>& report) {
    return SuitePass(machine, options, faults, job, report).run();
}

} // namespace pathfront::inline generate
