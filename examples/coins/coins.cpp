// M-GEO_vsl on a problem with no state machine in it: come close to a price, with few coins.
#include <core/search/mgeo_vsl.h>

#include <array>
#include <cstdlib>
#include <iostream>

struct Payment {
    static constexpr std::array kCoins = {1, 7, 23, 61, 150};
    using Fixed = int;                        // a solution's part of fixed size; this problem has none
    using Objectives = std::array<double, 2>; // both are minimised

    static pathfront::IntRange lengths() { return {1, 12}; }

    static pathfront::IntRange variableDomain() { return {0, kCoins.size() - 1}; }

    static int fixedCount() { return 0; }

    static void drawFixed(int /*species*/, Fixed& /*value*/, pathfront::Random& /*random*/) {}

    static Objectives evaluate(const pathfront::SpeciesString<Fixed>& coins) {
        int owed = 392;
        for (const int coin : coins.variable) {
            owed -= kCoins.at(coin);
        }
        return {static_cast<double>(coins.variable.size()), static_cast<double>(std::abs(owed))};
    }
};

int main() {
    pathfront::MgeoVsl search(Payment(), {.evaluations = 100'000}, /*seed=*/1);
    while (!search.done()) {
        search.step();
    }
    for (const auto& [objectives, solution] : search.archive().entries()) {
        std::cout << "coins: " << objectives[0] << ", off by " << objectives[1] << '\n';
    }
}
