#pragma once

#include "core/formats/model_formats.h"

#include <QDir>

namespace pathfront::speed {

/// A generated protocol and the folder of its files. It is a tree of states behind arithmetic guards, with retries,
/// ways back to the root and some dead transitions: about four transitions to a state.
class Sample {
public:
    static constexpr auto kModel = "model.efsm";
    static constexpr auto kMaze = "maze.efsm";
    static constexpr auto kSuite = "suite.json";

    Sample(const QString& folder, int states, std::uint64_t seed);

    /// The model, a maze with a quarter as many rooms as it has states, and the model in each format that is read.
    void writeModels() const;

    static QString fileIn(const ModelFormat& format);

    QString path(const QString& file = {}) const { return folder_.filePath(file); }

    double bytesOf(const QStringList& files) const;

    int states() const { return states_; }

    std::size_t transitions() const { return arrows_.size(); }

    /// A feasible path to the deepest state.
    const QStringList& deepPath() const { return deepPath_; }

    /// Inputs to simulate, three for each state.
    QString inputs() const;
    /// A statechart with as many states, and four transitions from each: ten states to a region, and three regions to a
    /// state.
    std::string chart() const;

private:
    struct Arrow {
        std::string name;
        int from = 0;
        int to = 0;
        std::string input;
        std::string guard = "true";
        std::string action;
        std::string output;
    };

    std::string efsm() const;
    std::string graphMl() const;
    std::string slim() const;

    QDir folder_;
    int states_;
    std::uint64_t seed_;
    std::vector<Arrow> arrows_;
    QStringList deepPath_;
};

} // namespace pathfront::speed
