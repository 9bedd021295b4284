#include "core/generate/suites/silent_steps.h"

#include "core/analysis/budgets.h"
#include "core/generate/suites/distinguishing_suffix.h"

namespace pathfront::inline generate {
namespace {

class SilentStepExtender {
public:
    SilentStepExtender(const TourContext& tourContext, Job& job)
        : tourContext_(tourContext), model_(tourContext.rules->machine()->model()), job_(job),
          finder_(tourContext.rules, job.stopToken()), executor_(tourContext.rules->machine()),
          shown_(model_.transitions.size()), tries_(shown_.size()) {}

    void noteWhatIsShownBy(const Inputs& test) {
        constexpr int kMostLooks = 8;
        std::vector<int> looks(shown_.size());
        forEachUnshownStep(test, [&](std::size_t at, int transition, const Configuration& before) {
            shown_[transition] = ++looks[transition] <= kMostLooks && isShown(test, at, before);
        });
    }

    void run(std::vector<Inputs>& tests) {
        constexpr std::ptrdiff_t kLeastRoom = 200;
        for (const Inputs& test : tests) {
            noteWhatIsShownBy(test);
            room_ += std::ssize(test);
        }
        room_ = std::max(room_, kLeastRoom);
        std::vector<std::pair<int, Inputs>> offers;
        for (Inputs& test : tests) {
            extend(test, offers);
        }
        std::ranges::stable_sort(offers, {}, [](const auto& offer) { return offer.second.size(); });
        for (auto& [transition, test] : offers) {
            if (!shown_[transition] && std::ssize(test) <= room_) {
                noteWhatIsShownBy(test);
                room_ -= std::ssize(test);
                tests.insert(tests.end(), shown_[transition] ? 1 : 0, test);
            }
        }
    }

private:
    /// The test may grow behind the step in hand. Waits are left to the tests of deadlines.
    template <typename Visit>
    void forEachUnshownStep(const Inputs& test, const Visit& visit) {
        Configuration before;
        bool faultless = executor_.start();
        for (std::size_t at = 0; faultless && at < test.size() && job_.proceed(); ++at) {
            executor_.save(before);
            faultless = executor_.send(test[at].input, test[at].arguments);
            const std::span<const int> fired = executor_.fired();
            const auto first = std::ranges::find_if(fired, [this](int t) { return !model_.transitions[t].hidden; });
            if (faultless && test[at].input != model_.wait && first != fired.end() && !shown_[*first]) {
                visit(at, *first, before);
            }
        }
    }

    bool isShown(const Inputs& test, std::size_t at, const Configuration& before) {
        return areToldApart(finder_.machines, missInput(finder_.machines, before, test[at]),
                            std::span(test).subspan(at + 1));
    }

    /// Adds what fits into the test, and offers a test of its own for what does not.
    void extend(Inputs& test, std::vector<std::pair<int, Inputs>>& offers) {
        constexpr int kMostTries = 2;
        DistinguishingSuffixFinder::NodeId node = finder_.graph.start()->to;
        std::size_t walked = 0;
        forEachUnshownStep(test, [&](std::size_t at, int transition, const Configuration& before) {
            if (++tries_[transition] > kMostTries || finder_.work() > budgets::kMovesOfSilentSteps) {
                return;
            }
            node = finder_.graph.after(node, std::span(test).first(at).subspan(std::exchange(walked, at)));
            shown_[transition] = isShown(test, at, before);
            missInput(finder_.machines, before, test[at]);
            const Product::Configurations fork = finder_.machines.save();
            if (shown_[transition] || fork.right == fork.wrong) {
                return;
            }
            Inputs suffix = finder_.suffixOf(finder_.graph.after(node, test[at]), node, false, 1);
            if (suffix.empty()) {
                return;
            }
            finder_.machines.load(fork);
            const Product::Response first = finder_.machines.send(suffix.front());
            suffix.resize(first.differs ? 1 : suffix.size());
            // An ignored input stays out of the tour, which would otherwise be no walk.
            const bool fits = !first.ignored &&
                              (at + 1 == test.size() || (first.differs && finder_.machines.save().right == fork.right));
            if (fits && std::ssize(test) + std::ssize(suffix) <= tourContext_.maxLength) {
                test.insert(test.begin() + static_cast<std::ptrdiff_t>(at) + 1, suffix.begin(), suffix.end());
                shown_[transition] = true;
            } else if (Inputs own = finder_.graph.route(node);
                       std::ssize(own) + std::ssize(suffix) < std::min<std::ptrdiff_t>(tourContext_.maxLength, room_)) {
                own.push_back(test[at]);
                own.insert(own.end(), suffix.begin(), suffix.end());
                offers.emplace_back(transition, std::move(own));
            }
        });
    }

    const TourContext& tourContext_;
    const Model& model_;
    Job& job_;
    DistinguishingSuffixFinder finder_;
    Executor executor_;
    std::vector<bool> shown_; ///< by transition
    std::vector<int> tries_;
    std::ptrdiff_t room_ = 0; ///< for inputs in new tests
};

} // namespace

void showSilentSteps(const TourContext& tourContext, std::span<const Inputs> existing, std::vector<Inputs>& tests,
                     Job& job) {
    if (tourContext.rules->machine()->model().outputs.empty() || tests.empty()) {
        return;
    }
    SilentStepExtender extender(tourContext, job);
    std::ranges::for_each(existing, [&](const Inputs& test) { extender.noteWhatIsShownBy(test); });
    extender.run(tests);
}

} // namespace pathfront::inline generate
