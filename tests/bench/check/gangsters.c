/* A plain, correct Gangsters, as a student might hand it in. */
#include <stdio.h>
#include <string.h>

/* The drawing's own rows, from the top. A cell is the two characters after a `|`. */
char rows[12][64], line[64];
int width, height;

char *cell(int x, int y) { return &rows[height - 1 - y][3 * x + 1]; }

void show(void) {
    for (int y = 0; y <= height; y++) {
        for (int x = 0; x < width; x++)
            fputs("+--", stdout);
        printf("+\n%s", y < height ? rows[y] : "\n");
    }
}

int is_free(int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height && *cell(x, y) == ' ';
}

int can_move(const char *piece) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (memcmp(cell(x, y), piece, 2) == 0)
                for (int v = -1; v <= 1; v++)
                    for (int u = -1; u <= 1; u++)
                        if (is_free(x + u, y + v))
                            return 1;
    return 0;
}

/* Gives the row that the piece ends on. */
int slide(const char *text) {
    char letter, way[3];
    int number;
    sscanf(text, "%c%d-%2[NESW]", &letter, &number, way);
    int x = letter - 'a';
    int y = number - 1;
    int u = strchr(way, 'E') ? 1 : strchr(way, 'W') ? -1 : 0;
    int v = strchr(way, 'N') ? 1 : strchr(way, 'S') ? -1 : 0;
    while (is_free(x + u, y + v)) {
        memcpy(cell(x + u, y + v), cell(x, y), 2);
        memcpy(cell(x, y), "  ", 2);
        x += u;
        y += v;
    }
    return y;
}

const char *play(void) {
    const char *wins[2] = {"Wygral czerwony", "Wygral zielony"};
    const char *cars[2] = {"SC", "SZ"};
    for (int mover = 0;; mover = 1 - mover) {
        if (!can_move("K "))
            return wins[1 - mover];
        if (line[0] == '.')
            return "Remis";
        int y = slide(line);
        const char *verdict = NULL;
        if (y == 0)
            verdict = wins[0];
        else if (y == height - 1)
            verdict = wins[1];
        else if (!can_move(cars[mover]))
            verdict = wins[1 - mover];
        else
            slide(strchr(line, ',') + 1);
        show();
        if (verdict || !fgets(line, sizeof line, stdin))
            return verdict;
    }
}

int main(void) {
    while (fgets(line, sizeof line, stdin) && strchr("+|", line[0]))
        if (line[0] == '|')
            strcpy(rows[height++], line);
    width = strlen(rows[0]) / 3;
    show();
    puts(play());
}
