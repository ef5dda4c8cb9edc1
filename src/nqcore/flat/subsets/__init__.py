"""The count of any number of queens, by colour and sums over subsets."""
