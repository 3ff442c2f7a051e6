/* A plain, correct Life, as a student might hand it in. */
#include <stdio.h>
#include <string.h>

#define N 23

char board[N][N + 2], next[N][N + 2];

int neighbours(int x, int y) {
    int count = 0;
    for (int v = -1; v <= 1; v++)
        for (int u = -1; u <= 1; u++)
            if ((u != 0 || v != 0) && board[(y + v + N) % N][(x + u + N) % N] == '*')
                count++;
    return count;
}

int main(void) {
    int boards;
    if (scanf("%d%*c", &boards) != 1)
        return 1;
    for (int y = 0; y < N; y++)
        if (!fgets(board[y], sizeof board[y], stdin))
            return 1;
    for (int shown = 0; shown < boards; shown++) {
        if (shown > 0)
            puts("-----------------------");
        for (int y = 0; y < N; y++) {
            printf("%.*s\n", N, board[y]);
            for (int x = 0; x < N; x++) {
                int count = neighbours(x, y);
                if (board[y][x] == '*')
                    next[y][x] = count >= 2 && count <= 3 ? '*' : ' ';
                else
                    next[y][x] = count == 3 ? '*' : ' ';
            }
        }
        memcpy(board, next, sizeof board);
    }
}
