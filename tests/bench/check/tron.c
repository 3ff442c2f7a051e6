/* A plain, correct Tron, as a student might hand it in. */
#include <stdio.h>
#include <string.h>

char board[9][16];
const int DX[4] = {0, 1, 0, -1};
const int DY[4] = {-1, 0, 1, 0};

int main(void) {
    int x[2] = {4, 11};
    int y[2] = {4, 4};
    int heading[2] = {1, 3};
    int crashed[2] = {0, 0};
    char line[8];

    memset(board, '#', sizeof board);
    for (int row = 1; row <= 7; row++)
        for (int column = 1; column <= 14; column++)
            board[row][column] = ' ';
    while (!crashed[0] && !crashed[1]) {
        board[y[0]][x[0]] = '1';
        board[y[1]][x[1]] = '2';
        for (int row = 0; row < 9; row++)
            printf("%.16s\n", board[row]);
        if (!fgets(line, sizeof line, stdin) || line[0] == '.')
            break;
        for (int p = 0; p < 2; p++) {
            if (line[p] == 'l')
                heading[p] = (heading[p] + 3) % 4;
            if (line[p] == 'p')
                heading[p] = (heading[p] + 1) % 4;
            x[p] += DX[heading[p]];
            y[p] += DY[heading[p]];
            crashed[p] = board[y[p]][x[p]] != ' ';
        }
    }
    if (crashed[0] == crashed[1])
        puts("Remis");
    else
        puts(crashed[0] ? "Wygral drugi" : "Wygral pierwszy");
}
