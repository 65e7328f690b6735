// The numbers of `Form`.
#define QUAD_OUTLINE 2.0
#define QUAD_LAMP 3.0
#define QUAD_NEAR_HALF 4.0
#define QUAD_FAR_HALF 5.0
#define QUAD_SHADOW 6.0
