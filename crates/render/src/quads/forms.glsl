// The numbers of `Form`.
#define OUTLINE 2.0
#define LAMP 3.0
#define NEAR_HALF 4.0
#define FAR_HALF 5.0
#define SHADOW 6.0
