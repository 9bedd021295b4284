#pragma once

#include <array>

namespace pathfront::testing {

inline constexpr std::array kMonkeyModels = {"login.efsm", "login.efsm",  "vending.efsm", "checkout.efsm",
                                             "atm.efsm",   "washer.efsm", "washer.efsm",  "media-player.efsm"};

/// A key that stands twice is pressed twice as often.
inline constexpr std::array kMonkeyKeys = {
    "Return",    "Return", "Return",     "Esc",        "Esc",         "Tab",
    "Shift+Tab", "Space",  "Del",        "Backspace",  "Left",        "Right",
    "Up",        "Down",   "Shift+Down", "Shift+Left", "Ctrl+Right",  "Alt+Left",
    "Alt+Right", "Alt+Up", "Home",       "End",        "PgUp",        "PgDown",
    "F2",        "F3",     "F12",        "Menu",       "N",           "T",
    "I",         "F",      "D",          "S",          "Ctrl+A",      "Ctrl+C",
    "Ctrl+X",    "Ctrl+V", "Ctrl+F",     "Ctrl+Space", "Ctrl+Return", "Alt+Return",
    "Ctrl+Z",    "Ctrl+Z", "Ctrl+Z",     "Ctrl+Z",     "Ctrl+Z",      "Ctrl+Z",
    "Ctrl+Y",    "Ctrl+S", "Ctrl+R",     "Ctrl+R",     "Ctrl+R",      "Ctrl+Shift+R",
    "Ctrl+.",    "Ctrl+D", "Ctrl+D",     "Ctrl+E",     "Ctrl+0",      "Ctrl+1",
    "Ctrl+1",    "Ctrl+2", "Ctrl+2",     "Ctrl+3",     "Ctrl+4",      "Ctrl+4",
    "Ctrl+5",    "Ctrl+6", "Ctrl+7"};

/// These follow a click on the canvas, so that they meet a selection.
inline constexpr std::array kMonkeyChartKeys = {
    "G", "G",       "Ctrl+Shift+G", "R",  "Shift+N", "M", "C", "C", "O", "U", "E", "X", "Shift+C", "H", "Shift+H",
    "L", "Shift+T", "Ctrl+Shift+D", "Del"};

inline constexpr std::array kMonkeyRareKeys = {
    "Ctrl+N",       "Ctrl+O",       "Ctrl+W",       "Ctrl+Q",       "Ctrl+T",       "F1",
    "F5",           "F9",           "F11",          "Alt+Home",     "Ctrl+Shift+N", "Ctrl+Shift+S",
    "Ctrl+Shift+T", "Ctrl+Shift+V", "Ctrl+Shift+O", "Ctrl+Shift+P", "Ctrl+Shift+M"};

inline constexpr std::array kMonkeyWords = {"a",
                                            "Idle\r",
                                            "Locked\r",
                                            "7",
                                            "-1\r",
                                            "0.5",
                                            "99999999999999999999\r",
                                            "go(n: int)\r",
                                            "[n > 1]",
                                            " / n += 1\r",
                                            "after 5s\r",
                                            "[else]\r",
                                            "new code",
                                            "1..9\r",
                                            "token\r",
                                            "\"",
                                            "<b>&%1",
                                            "é模",
                                            "// ",
                                            "\rstate Z\r",
                                            "t1 t2\r",
                                            "when done\r",
                                            "raise e\r",
                                            "Running\r",
                                            "[active(Idle)]",
                                            " {\r",
                                            "}"};

} // namespace pathfront::testing
