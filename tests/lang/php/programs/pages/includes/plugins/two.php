<two>
