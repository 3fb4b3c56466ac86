#nullable enable
using System;
using System.IO;

namespace Folkways.Wire
{
    /// <summary>Splits a stream into lines of bytes, in one buffer that it reuses.</summary>
    internal sealed class Lines
    {
        const int Usual = 1 << 20, Longest = 1 << 29;

        readonly Stream stream;
        byte[] buffer = new byte[Usual];
        int start, end;

        public Lines(Stream stream) => this.stream = stream;

        /// <summary>The next whole line, which lasts until the next call. Null at the end.</summary>
        public ArraySegment<byte>? Next()
        {
            int searched = 0, newline;
            while ((newline = Array.IndexOf(buffer, (byte)'\n', start + searched, end - start - searched)) < 0)
            {
                searched = end - start;
                MakeRoom();
                int count = stream.Read(buffer, end, buffer.Length - end);
                if (count == 0) return null;
                end += count;
            }
            var line = new ArraySegment<byte>(buffer, start, newline - start);
            start = newline + 1;
            return line;
        }

        /// <summary>Moves an unfinished line to the front, and gives up the room that a large one took.</summary>
        void MakeRoom()
        {
            int held = end - start;
            if (start == 0 && end < buffer.Length) return;
            if (held >= Longest) throw new FormatException("a line is longer than the limit of 512 MB");
            int size = held == buffer.Length ? held * 2 : held < Usual ? Usual : buffer.Length;
            var next = size == buffer.Length ? buffer : new byte[size];
            Buffer.BlockCopy(buffer, start, next, 0, held);
            (buffer, start, end) = (next, 0, held);
        }
    }
}
